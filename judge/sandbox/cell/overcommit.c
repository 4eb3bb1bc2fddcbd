#include "sandbox/cell/overcommit.h"

#include "sandbox/cell/bypass.h"
#include "sandbox/cell/util.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#define MAX_SEGMENTS 64

/* Finds out by asking the kernel for the same mapping. mmap has no unused argument for the bypass
 * token, but an anonymous mapping ignores its descriptor, so the token goes there. */
bool overcommit_refuses(int64_t bytes, bool no_reserve)
{
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | (no_reserve ? MAP_NORESERVE : 0);
    long at =
        syscall(SYS_mmap, 0L, bytes, (long)(PROT_READ | PROT_WRITE), flags, bypass_token(), 0L);
    if (at == -1)
        return errno == ENOMEM;
    syscall(SYS_munmap, at, bytes);
    return false;
}

static int64_t largest_segment(int fd)
{
    Elf64_Ehdr header;
    Elf64_Phdr segments[MAX_SEGMENTS];
    if (pread(fd, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return 0;
    ssize_t size = pread(fd, segments, MIN(header.e_phnum, MAX_SEGMENTS) * sizeof *segments,
                         (off_t)header.e_phoff);
    uint64_t largest = 0;
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *segments; i++)
        if (segments[i].p_type == PT_LOAD)
            largest = MAX(largest, segments[i].p_memsz);
    return (int64_t)MIN(largest, (uint64_t)1 << 62);
}

int64_t overcommit_refused_image(int dir, const char *path)
{
    int fd = openat(dir, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    int64_t bytes = largest_segment(fd);
    close(fd);
    return bytes && overcommit_refuses(bytes, false) ? bytes : 0;
}
