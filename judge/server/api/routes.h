/* The table of routes, and their handlers by file. */
#pragma once

#include "server/api/gate.h"

extern const struct route routes[]; /* ends with a NULL method */

/* Sets the request's route and segment, unless no route of the table has the path. Replies and
 * returns false if only the method is wrong. */
bool route_match(struct api_request *request, const struct route *table, const char *path);
/* Sets the request's route and segment, or replies and returns false. */
bool route_find(struct api_request *request);

/* pages.c */
void serve_page(struct api_request *request);
void serve_openapi(struct api_request *request);
/* health.c */
void serve_health(struct api_request *request);
void serve_metrics(struct api_request *request);
/* info.c */
void serve_me(struct api_request *request);
void serve_problems(struct api_request *request);
void serve_problem(struct api_request *request);
void serve_statement_file(struct api_request *request);
void serve_languages(struct api_request *request);
/* standings.c */
void serve_standings(struct api_request *request);
bool request_sees_standings(const struct api_request *request);
/* assignments.c */
void serve_assignments(struct api_request *request);
void serve_assignment(struct api_request *request);
/* assignment_standings.c */
void serve_assignment_standings(struct api_request *request);
bool request_sees_all_rows(const struct api_request *request, const struct assignment *assignment);
/* Every row, whoever asks: as staff see them, or else as a freeze leaves them. */
void request_serve_assignment_standings(struct api_request *request,
                                        const struct assignment *assignment, bool for_staff);
/* assignment_export.c */
void serve_course_export(struct api_request *request);
void serve_assignment_export(struct api_request *request);
/* contest/clarifications.c */
void serve_clarifications(struct api_request *request);
void serve_current_clarifications(struct api_request *request);
void serve_ask(struct api_request *request);
void serve_answer(struct api_request *request);
void serve_announce(struct api_request *request);
/* contest/feed.c */
void serve_event_feed(struct api_request *request);
/* contest/public.c */
bool assignment_is_public(const struct api *api, const struct assignment *assignment);
void serve_public_assignment(struct api_request *request);
void serve_public_standings(struct api_request *request);
/* contest/reveal.c */
void serve_reveal(struct api_request *request);
void serve_set_reveal(struct api_request *request);
/* session.c */
void serve_sign_in(struct api_request *request);
void serve_link_user(struct api_request *request);
void serve_sign_out(struct api_request *request);
void serve_renew_session(struct api_request *request);
void serve_has_password(struct api_request *request);
void serve_set_password(struct api_request *request);
/* drafts.c */
void serve_draft(struct api_request *request);
void serve_save_draft(struct api_request *request);
/* guess.c */
void serve_guess(struct api_request *request);
/* test_input.c */
void serve_test_input(struct api_request *request);
/* submit.c */
void serve_submit(struct api_request *request);
/* jobs.c */
void serve_job(struct api_request *request);
void serve_source(struct api_request *request);
void serve_history(struct api_request *request);
/* cancel.c */
void serve_cancel(struct api_request *request);
/* events.c */
void serve_events(struct api_request *request);
/* admin.c */
void serve_grades(struct api_request *request);
void serve_problem_states(struct api_request *request);
void serve_reload(struct api_request *request);
void serve_workers(struct api_request *request);
void serve_queue(struct api_request *request);
void serve_users(struct api_request *request);
void serve_issue_token(struct api_request *request);
void serve_issue_link(struct api_request *request);
void serve_revoke(struct api_request *request);
/* staff/gradebook.c */
void serve_gradebook(struct api_request *request);
/* staff/progress.c */
void serve_progress(struct api_request *request);
/* staff/similar.c */
void serve_problem_similar(struct api_request *request);
void serve_assignment_similar(struct api_request *request);
/* staff/submissions.c */
void serve_staff_submissions(struct api_request *request);
void serve_sources(struct api_request *request);
void serve_course_sources(struct api_request *request);
/* staff/adjustments.c */
void serve_set_override(struct api_request *request);
void serve_set_extension(struct api_request *request);
/* staff/comments.c */
void serve_comments(struct api_request *request);
void serve_add_comment(struct api_request *request);
void serve_remove_comment(struct api_request *request);
void serve_own_comments(struct api_request *request);
/* staff/rejudges.c */
void serve_rejudge_submission(struct api_request *request);
void serve_rejudge_problem(struct api_request *request);
void serve_rejudge_assignment(struct api_request *request);
void serve_rejudge_changes(struct api_request *request);
/* staff/roster.c */
void serve_roster(struct api_request *request);
void serve_upload_roster(struct api_request *request);
void serve_enrolment(struct api_request *request);
void serve_roster_links(struct api_request *request);
/* staff/acts.c */
void serve_acts(struct api_request *request);
