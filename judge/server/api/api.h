/* The HTTP API and the web page, as an application for server/http/server.h. The routes are
 * described in server/assets/openapi/. */
#pragma once

#include "server/course/live_course.h"
#include "server/http/server.h"
#include "store/queue/jobs.h"

enum run_access { RUNS_FOR_USERS, RUNS_FOR_ADMINS, RUNS_FOR_NOBODY };

/* For runs without a problem. */
struct run_policy {
    enum run_access access;
    int64_t max_time_ms, max_memory_bytes;
};

struct api_options {
    struct http_limits http;
    struct queue_limits queue; /* those per user apply only where there are users */
    int64_t user_requests;     /* under way at once */
    bool needs_users;          /* never serve without a token, whatever the store holds */
    const char *public_url;    /* where a proxy shows this daemon, or NULL */
    int64_t session_idle_ms;   /* without "stay signed in" */
    bool hide_standings;       /* from all but admins */
    struct run_policy runs;
};

struct api;

/* Takes the listening socket, and borrows the rest. `course` may be NULL. */
struct api *api_start(int listen_fd, struct store *store, struct registry *registry,
                      struct live_course *course, const struct api_options *options,
                      struct error *err);
/* From now on new jobs are refused and /healthz fails. Results can still be read. */
void api_drain(struct api *api);
void api_stop(struct api *api); /* takes NULL */
