/* Two one-byte locks in a file. Every turn holds RUNNING, shared or exclusively. A turn alone takes
 * GATE first and keeps it, so that new shared turns cannot starve it. */
#include "sandbox/timing_lock.h"

#include "base/files/file.h"
#include "base/system/host.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { GATE, RUNNING };

#define PATIENCE_US (60 * 1000000LL)
#define BOYCOTT_US (300 * 1000000LL)

static _Thread_local int depth, held = -1; /* the file stays open until the thread ends */
static pthread_key_t closer;
/* Having waited in vain once, the process does not wait again until then. */
static _Atomic int64_t boycott_until_us;

static int open_locks(void)
{
    char path[PATH_MAX];
    if (!host_cache_dir())
        return -1;
    snprintf(path, sizeof path, "%s/turns", host_cache_dir());
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

/* The file holds the time at which the last turn alone began. */
static int64_t last_alone_us(void)
{
    int64_t time_us = 0;
    return pread(held, &time_us, sizeof time_us, 0) == sizeof time_us ? time_us : 0;
}

/* Gives up when nothing has moved for too long. A queue of turns alone is movement. */
static bool set_lock(short type, int first, int count)
{
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    int64_t seen_us = -1, moved_us = 0;
    while (fcntl(held, F_OFD_SETLK, &lock) != 0) {
        int64_t now_us = host_now_us();
        if ((errno != EAGAIN && errno != EACCES) || now_us < boycott_until_us)
            return false;
        int64_t began_us = last_alone_us();
        if (began_us != seen_us)
            moved_us = now_us;
        seen_us = began_us;
        if (now_us - moved_us > PATIENCE_US)
            boycott_until_us = now_us + BOYCOTT_US;
        usleep(2000);
    }
    return true;
}

static void close_held(void *fd)
{
    close_fd(fd);
}

/* Locks belong to the open file, which a child would share with its parent. */
static void forget_held(void)
{
    close_fd(&held);
}

static void prepare(void)
{
    pthread_key_create(&closer, close_held);
    pthread_atfork(NULL, NULL, forget_held);
}

static bool open_held(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
    if (held < 0 && (held = open_locks()) >= 0)
        pthread_setspecific(closer, &held);
    return held >= 0;
}

bool timing_lock_acquire(bool alone)
{
    if (depth++ > 0 || !open_held())
        return false;
    if (!alone)
        return set_lock(F_RDLCK, GATE, 2) && set_lock(F_UNLCK, GATE, 1);
    if (!set_lock(F_WRLCK, GATE, 1) || !set_lock(F_WRLCK, RUNNING, 1))
        return false;
    int64_t now_us = host_now_us();
    return pwrite(held, &now_us, sizeof now_us, 0) == sizeof now_us;
}

void timing_lock_release(void)
{
    if (--depth == 0 && held >= 0)
        set_lock(F_UNLCK, GATE, 2);
}

bool timing_lock_in_use(void)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = GATE, .l_len = 2};
    return open_held() && fcntl(held, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
