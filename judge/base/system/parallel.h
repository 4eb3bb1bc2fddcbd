/* Running one function on several threads. */
#pragma once

/* Calls work(context) on `threads` threads, the caller's among them, and waits for all. The calls
 * share out the work themselves, since fewer are made if threads cannot be started. */
void parallel_run(int threads, void (*work)(void *context), void *context);
