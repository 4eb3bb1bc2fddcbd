#include "tests/suite.h"

#include "base/system/parallel.h"
#include "sandbox/timing_lock.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_int inside, acquisitions, disturbed;

static void acquire_repeatedly(void *context __attribute__((unused)))
{
    for (int i = 0; i < 40; i++) {
        bool exclusive = ++acquisitions % 7 == 0;
        timing_lock_acquire(exclusive);
        timing_lock_acquire(false); /* nested, so it must not wait for itself */
        inside++;
        usleep(300);
        disturbed += exclusive && inside != 1;
        inside--;
        timing_lock_release();
        timing_lock_release();
    }
}

TEST(an_exclusive_lock_keeps_all_others_out)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    parallel_run(4, acquire_repeatedly, NULL);
    ck_assert_int_eq(acquisitions, 160);
    ck_assert_int_eq(disturbed, 0);
    ck_assert(!timing_lock_in_use());
}
