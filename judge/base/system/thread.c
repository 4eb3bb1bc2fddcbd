#include "base/system/thread.h"

#include <signal.h>

bool thread_start(pthread_t *thread, void *(*body)(void *context), void *context, struct error *err)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(thread, NULL, body, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure)
        error_format(err, FAULT_JUDGE, failure, "cannot start a thread");
    return !failure;
}
