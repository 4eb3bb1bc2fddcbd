/* Threads that work in the background. */
#pragma once

#include "base/error.h"

#include <pthread.h>

/* Starts a thread with every signal blocked, so that signals reach the thread that expects them. */
bool thread_start(pthread_t *thread, void *(*body)(void *context), void *context,
                  struct error *err);
