/* A run without a problem: who may ask for one, and what it may bring in a problem's place. */
#pragma once

#include "server/api/request.h"

#define RUN_SETUP_FIELDS                                                                           \
    "limits", "args", "compile_args", "files", "files_base64", "input_base64", "stderr_to_stdout"

bool run_setup_is_allowed(const struct api_request *request); /* to the caller */
/* The largest limits that the caller may ask for; null if they may not run without a problem. */
json_t *run_setup_maxima(const struct api_request *request);

/* Each of these returns false once it has replied with an error. */

bool run_setup_admit(struct api_request *request);
/* For a run that has a problem. */
bool run_setup_refuse_fields(struct api_request *request, const json_t *body);

/* What a request borrows from, besides the body. Zero-initialize it. */
struct run_setup {
    struct strlist args, compile_args;
    struct source files;
    struct buffer input;
};

/* Completes `work`, which has its submission and the id of its language. */
bool run_setup_read(struct api_request *request, const json_t *body, struct run_setup *setup,
                    struct request *work);
void run_setup_free(struct run_setup *setup);
