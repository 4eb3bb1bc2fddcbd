/* judged without a command: the daemon itself.
 *
 * One process holds the HTTP server (server/http), the problems (server/registry.h) and the workers
 * (worker/pool.h), which grade in processes of their own. The halves meet only in the store, so
 * either can run without the other, on any machine. The main thread does nothing but wait for
 * signals: SIGHUP reloads the problems, and SIGTERM or SIGINT drains. */
#pragma once

#include "cli/command/command.h"

extern const struct command serve_command;
