/* A request's parameters. Judge0 takes each from the query or from the body, which may be JSON or
 * either kind of form. */
#pragma once

#include "server/api/request.h"

/* Leaves them all in request->body, as an object whose strings need not be UTF-8. The query wins
 * over the body. False once it has replied with an error. */
bool parameters_read(struct api_request *request);
/* NULL unless it is a string. */
const char *parameter_text(const struct api_request *request, const char *name);
bool parameter_is_true(const struct api_request *request, const char *name);
