#include "tests/suite.h"

#include "base/system/parallel.h"
#include "sandbox/timing_lock.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_int inside, turns, disturbed;

static void take_turns(void *context __attribute__((unused)))
{
    for (int i = 0; i < 40; i++) {
        bool alone = ++turns % 7 == 0;
        timing_lock_acquire(alone);
        timing_lock_acquire(false); /* nested, so it must not wait for itself */
        inside++;
        usleep(300);
        disturbed += alone && inside != 1;
        inside--;
        timing_lock_release();
        timing_lock_release();
    }
}

TEST(a_turn_alone_has_no_company)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    parallel_run(4, take_turns, NULL);
    ck_assert_int_eq(turns, 160);
    ck_assert_int_eq(disturbed, 0);
    ck_assert(!timing_lock_in_use());
}
