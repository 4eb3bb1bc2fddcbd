/* Judge0's HTTP API on a listener of its own, as docs/judge0.md describes it. A submission is a run
 * without a problem, on the same queue as all other work. */
#pragma once

#include "server/api/api.h"

struct judge0_options {
    struct strlist origins;        /* of the web pages that may use it; "*" for all */
    struct strlist callback_hosts; /* "HOST" or "HOST:PORT" */
    int64_t user_unfinished;       /* submissions; in place of the API's limits per user */
    int64_t max_memory_bytes;      /* 0 for Judge0's maximum */
};

struct judge0;

/* Takes the listening socket, and borrows the rest. */
struct judge0 *judge0_start(int listen_fd, struct store *store, const struct api_options *common,
                            const struct judge0_options *options, struct error *err);
/* From now on new submissions are refused. Results can still be read. */
void judge0_drain(struct judge0 *judge0);
void judge0_stop(struct judge0 *judge0); /* takes NULL */
