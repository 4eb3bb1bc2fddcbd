#include "base/files/spool.h"

#include "base/files/file.h"
#include "base/system/host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool spool_open(struct spool *spool, struct error *err)
{
    *spool = (struct spool){.fd = -1};
    const char *dir = host_cache_dir();
    if (!dir)
        return error_set(err, FAULT_JUDGE, "there is no writable cache folder: set XDG_CACHE_HOME");
    spool->fd = open(dir, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (spool->fd < 0) { /* NFS, for one, has no O_TMPFILE */
        AUTO_FREE char *path = path_join(dir, "spool-XXXXXX");
        spool->fd = mkostemp(path, O_CLOEXEC);
        if (spool->fd < 0)
            return error_errno(err, FAULT_JUDGE, "cannot create a file in %s", dir);
        unlink(path);
    }
    return true;
}

void spool_close(struct spool *spool)
{
    close_fd(&spool->fd);
}

bool spool_add(struct spool *spool, const void *data, size_t size, struct span *span,
               struct error *err)
{
    *span = (struct span){atomic_fetch_add(&spool->size, (int64_t)size), (int64_t)size};
    for (size_t done = 0; done < size;) {
        ssize_t written =
            pwrite(spool->fd, (const char *)data + done, size - done, span->offset + (off_t)done);
        if (written < 0)
            return error_errno(err, FAULT_JUDGE, "cannot write in %s", host_cache_dir());
        done += (size_t)written;
    }
    return true;
}

bool spool_read(const struct spool *spool, struct span span, struct buffer *out, struct error *err)
{
    if (!fd_read_at(spool->fd, span.offset, (size_t)span.size, out))
        return error_errno(err, FAULT_JUDGE, "cannot read in %s", host_cache_dir());
    return true;
}
