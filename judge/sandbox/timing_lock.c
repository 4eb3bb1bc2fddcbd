/* The lock is made of two one-byte locks in a file. Whoever has the timing lock holds RUNNING,
 * shared or exclusively. A shared acquisition holds GATE only for a moment, while an exclusive one
 * takes GATE first and keeps it, so that new shared acquisitions cannot starve it. */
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

#define MAX_STALL_US (60 * 1000000LL)
#define NO_WAITING_US (300 * 1000000LL)

static _Thread_local int depth, lock_fd = -1; /* the file stays open until the thread ends */
static pthread_key_t closer;
/* After one wait has timed out, this process does not wait for the lock again until this time. */
static _Atomic int64_t no_waiting_until_us;

/* Judges of every release must lock the same file, so its name is fixed. */
static int open_lock_file(void)
{
    char path[PATH_MAX];
    if (!host_cache_dir())
        return -1;
    snprintf(path, sizeof path, "%s/turns", host_cache_dir());
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

/* The file holds the time of the latest exclusive acquisition. */
static int64_t last_exclusive_us(void)
{
    int64_t time_us = 0;
    return pread(lock_fd, &time_us, sizeof time_us, 0) == sizeof time_us ? time_us : 0;
}

/* Gives up after MAX_STALL_US without progress. Each exclusive acquisition by someone else counts
 * as progress, so waiting behind a long queue of them does not time out. */
static bool set_lock(short type, int first, int count)
{
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    int64_t seen_us = -1, progress_us = 0;
    while (fcntl(lock_fd, F_OFD_SETLK, &lock) != 0) {
        int64_t now_us = host_now_us();
        if ((errno != EAGAIN && errno != EACCES) || now_us < no_waiting_until_us)
            return false;
        int64_t began_us = last_exclusive_us();
        if (began_us != seen_us)
            progress_us = now_us;
        seen_us = began_us;
        if (now_us - progress_us > MAX_STALL_US)
            no_waiting_until_us = now_us + NO_WAITING_US;
        usleep(2000);
    }
    return true;
}

static void close_at_thread_exit(void *fd)
{
    close_fd(fd);
}

/* Locks belong to the open file, which a child would share with its parent. */
static void close_in_child(void)
{
    close_fd(&lock_fd);
}

static void register_cleanup(void)
{
    pthread_key_create(&closer, close_at_thread_exit);
    pthread_atfork(NULL, NULL, close_in_child);
}

static bool open_for_thread(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_cleanup);
    if (lock_fd >= 0)
        return true;
    lock_fd = open_lock_file();
    if (lock_fd < 0)
        return false;
    pthread_setspecific(closer, &lock_fd);
    return true;
}

bool timing_lock_acquire(bool exclusive)
{
    depth++;
    if (depth > 1 || !open_for_thread())
        return false;
    if (!exclusive)
        return set_lock(F_RDLCK, GATE, 2) && set_lock(F_UNLCK, GATE, 1);
    if (!set_lock(F_WRLCK, GATE, 1) || !set_lock(F_WRLCK, RUNNING, 1))
        return false;
    int64_t now_us = host_now_us();
    return pwrite(lock_fd, &now_us, sizeof now_us, 0) == sizeof now_us;
}

void timing_lock_release(void)
{
    if (--depth == 0 && lock_fd >= 0)
        set_lock(F_UNLCK, GATE, 2);
}

bool timing_lock_in_use(void)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = GATE, .l_len = 2};
    return open_for_thread() && fcntl(lock_fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
