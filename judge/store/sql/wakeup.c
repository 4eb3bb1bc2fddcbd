#include "store/sql/wakeup.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { RING_SIZE = 256, CHANGE_BITS = 2, JOB_BITS = 42, STAMP_SHIFT = CHANGE_BITS + JOB_BITS };

struct ring {
    _Atomic uint32_t count; /* changes ever rung */
    _Atomic uint32_t wakes; /* the futex */
    /* From the top: the low bits of the change's number plus one, the job, the kind of change. */
    _Atomic uint64_t entries[RING_SIZE];
};

struct bell {
    int fd;
    struct ring *ring;
    uint32_t heard;
    atomic_bool interrupted;
};

static uint64_t stamp(uint32_t number)
{
    return ((uint64_t)number + 1) << STAMP_SHIFT;
}

struct bell *bell_open(const char *path, enum store_status *status, struct error *err)
{
    AUTO_CLOSE int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    /* Blocks are claimed now, since a write to a hole in a full disk would be SIGBUS. */
    int failure = fd < 0 ? errno : posix_fallocate(fd, 0, sizeof(struct ring));
    struct ring *ring = MAP_FAILED;
    if (!failure)
        ring = mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (ring == MAP_FAILED) {
        *status = failure == ENOSPC ? STORE_DISK_FULL : STORE_FAILED;
        error_format(err, FAULT_JUDGE, failure ? failure : errno, "cannot open %s", path);
        return NULL;
    }
    struct bell *bell = xcalloc(1, sizeof *bell);
    bell->fd = TAKE_FD(fd);
    bell->ring = ring;
    bell->heard = ring->count;
    return bell;
}

void bell_close(struct bell *bell)
{
    if (!bell)
        return;
    munmap(bell->ring, sizeof *bell->ring);
    close(bell->fd);
    free(bell);
}

bool bell_give_to(struct bell *bell, uid_t user, gid_t group)
{
    struct stat info; /* with a second name it may be some other file of root's */
    return fstat(bell->fd, &info) == 0 && info.st_nlink == 1 && fchown(bell->fd, user, group) == 0;
}

static void wake_all(struct ring *ring)
{
    ring->wakes++;
    syscall(SYS_futex, &ring->wakes, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

void bell_ring(struct bell *bell, enum store_change change, int64_t job)
{
    uint32_t number = bell->ring->count++;
    bell->ring->entries[number % RING_SIZE] = stamp(number) | (uint64_t)job << CHANGE_BITS | change;
    wake_all(bell->ring);
}

/* An entry with the wrong stamp was overrun, or is not written yet and may never be. Its change is
 * committed either way, so "anything" covers it and no one waits for a ringer who died. */
static void report_changes(struct bell *bell, store_callback *callback, void *context)
{
    uint32_t count = bell->ring->count;
    for (; bell->heard != count; bell->heard++) {
        uint64_t entry = bell->ring->entries[bell->heard % RING_SIZE] ^ stamp(bell->heard);
        if (entry >> STAMP_SHIFT) {
            bell->heard = count;
            callback(CHANGE_ANYTHING, 0, context);
            return;
        }
        callback(entry & ((1 << CHANGE_BITS) - 1), (int64_t)(entry >> CHANGE_BITS), context);
    }
}

void bell_follow(struct bell *bell, store_callback *callback, void *context)
{
    for (;;) {
        uint32_t wakes = bell->ring->wakes;
        if (bell->interrupted)
            return;
        report_changes(bell, callback, context);
        syscall(SYS_futex, &bell->ring->wakes, FUTEX_WAIT, wakes, NULL, NULL, 0);
    }
}

void bell_interrupt(struct bell *bell)
{
    bell->interrupted = true;
    wake_all(bell->ring);
}

bool bell_take_seat(struct bell *bell, int64_t seat, struct error *err)
{
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = seat, .l_len = 1};
    if (fcntl(bell->fd, F_OFD_SETLK, &lock) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot lock a file beside the store");
    return true;
}

bool bell_seat_is_taken(const struct bell *bell, int64_t seat)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = seat, .l_len = 1};
    return fcntl(bell->fd, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}
