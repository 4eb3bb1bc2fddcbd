/* What the handlers share. */
#pragma once

#include "server/api/api.h"
#include "server/auth/quota.h"
#include "server/auth/turns.h"
#include "server/course/viewer.h"
#include "server/scoreboard/scoreboards.h"
#include "store/accounts/users.h"

#define HTTP_STATUS_COUNT 600

struct api {
    struct api_options options;
    struct store *store;
    struct registry *registry;
    struct grades *grades;
    struct live_course *course;          /* or NULL */
    struct course_grades *course_grades; /* or NULL */
    struct scoreboards *scoreboards;
    struct http_server *http;
    struct store_listener *listener;
    struct quota quota;
    struct quota unpacking; /* one archive at a time for each user */
    atomic_bool has_users;  /* once true, it stays so */
    atomic_bool draining;
    struct turns hashing;          /* of passwords */
    _Atomic int64_t store_changes; /* counts those that may have ended a session */
    _Atomic int64_t replies[HTTP_STATUS_COUNT];
};

enum access { ACCESS_ANYONE, ACCESS_USER, ACCESS_ADMIN };

struct api_request;

struct route {
    const char *method;
    const char *pattern; /* a * stands for one segment */
    void (*handle)(struct api_request *request);
    enum access access;
    enum request_kind kind; /* for handlers that serve all three */
};

/* How much of a job's progress a stream has sent. */
struct stream_position {
    int64_t attempt, sent;
    int64_t written_us; /* when it last sent anything */
    struct digest status;
};

struct request_session {
    const char *secret; /* NULL if the caller came without a session */
    int64_t age_ms;
};

/* When the caller's token or session was last looked up. All zero if the route needs neither. */
struct credential_check {
    int64_t at_us, changes_seen;
};

struct api_request {
    struct api *api;
    struct exchange *exchange;
    const struct route *route;
    const char *segment; /* what the route's * matched */
    struct arena arena;  /* lasts across handler calls, so a handler that is called again needs its
                            own for what it reads */
    bool open;           /* there are no users: the caller is an admin whose name is "" */
    struct user user;
    struct viewer viewer; /* see gate.h */
    struct arena viewer_arena;
    const char *token; /* NULL if the caller came without one */
    struct request_session session;
    struct credential_check credential_check;
    struct turn hashing_turn;
    struct quota_claim claim;
    bool waits_to_unpack;  /* see request_may_unpack */
    const char *turn_name; /* likewise; NULL for the user's name */
    struct quota_claim unpacking_claim;
    json_t *body; /* kept for a handler that is called again; or NULL */
    int64_t began_us;
    struct job_receipt receipt; /* of a run that is waited for; its id is 0 until it is stored */
    struct stream_position stream;
    struct scoreboard_ticket ticket; /* see request_serve_scoreboard */
    bool waits_for_all_rows;         /* what the ticket is for, in an assignment's standings */
};

/* The parts of api.c that server/judge0/ uses too. api_init sets up what access and quotas need. */
void api_init(struct api *api, struct store *store, const struct api_options *options);
void api_announce(enum store_change change, int64_t job, void *context); /* a store_callback */
void api_request_begin(struct api_request *request, struct api *api, struct exchange *exchange);
void api_request_end(struct api_request *request, struct api *api); /* also if it never began */

/* Call it before unpacking an upload, which may take seconds. If it gives false, return: the
 * handler is called again on a thread for slow work, or the request has been refused. A user's
 * uploads take turns, so that no one can occupy all of those threads. So do all requests that have
 * set the same `turn_name`. */
bool request_may_unpack(struct api_request *request);
/* The address at which users reach this server. */
const char *request_own_url(struct api_request *request);

/* Each of these returns false or NULL once it has replied with an error. */

bool request_stored(struct api_request *request, enum store_status status, const struct error *err);
bool request_fail_range(struct api_request *request, const char *name, int64_t min, int64_t max);
/* Leaves *out alone if the parameter is absent. */
bool request_query_integer(struct api_request *request, const char *name, int64_t min, int64_t max,
                           int64_t *out);
/* The user whom ?user= names, spelled as in the store, or NULL if the parameter is absent. For a
 * caller who is no admin, only their own name is respelled. */
bool request_user_filter(struct api_request *request, const char **user);
bool request_may_add_users(struct api_request *request);
