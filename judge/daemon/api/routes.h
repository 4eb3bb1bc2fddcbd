/* The table of routes, and their handlers by file. */
#pragma once

#include "daemon/api/request.h"

extern const struct route routes[]; /* ends with a NULL method */

/* Sets the request's route and segment, or replies and returns false. */
bool route_find(struct request *request);

/* pages.c */
void serve_page(struct request *request);
void serve_openapi(struct request *request);
/* health.c */
void serve_health(struct request *request);
void serve_metrics(struct request *request);
/* info.c */
void serve_me(struct request *request);
void serve_problems(struct request *request);
void serve_problem(struct request *request);
void serve_languages(struct request *request);
void serve_standings(struct request *request);
/* submit.c */
void serve_submit(struct request *request);
/* jobs.c */
void serve_job(struct request *request);
void serve_source(struct request *request);
void serve_history(struct request *request);
/* events.c */
void serve_events(struct request *request);
/* admin.c */
void serve_rejudge_submission(struct request *request);
void serve_rejudge_problem(struct request *request);
void serve_grades(struct request *request);
void serve_problem_states(struct request *request);
void serve_workers(struct request *request);
void serve_queue(struct request *request);
void serve_users(struct request *request);
void serve_issue_token(struct request *request);
void serve_revoke(struct request *request);
