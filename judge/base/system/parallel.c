#include "base/system/parallel.h"

#include "base/memory.h"

#include <pthread.h>

struct parallel_loop {
    void (*work)(void *context);
    void *context;
};

static void *run_loop(void *argument)
{
    const struct parallel_loop *loop = argument;
    loop->work(loop->context);
    return NULL;
}

void parallel_run(int threads, void (*work)(void *context), void *context)
{
    struct parallel_loop loop = {work, context};
    AUTO_FREE pthread_t *others = xcalloc(threads > 0 ? (size_t)threads : 0, sizeof *others);
    int started = 0;
    while (started < threads - 1 && pthread_create(&others[started], NULL, run_loop, &loop) == 0)
        started++;
    work(context);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
