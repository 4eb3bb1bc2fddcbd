/* A request's JSON body and its fields. Each of these returns false or NULL once it has replied
 * with an error. */
#pragma once

#include "server/api/request.h"

#define BODY_BASE64_KEY "source_base64"

/* The body, which must be a JSON object with keys from `known` (NULL-ended). */
json_t *request_body(struct api_request *request, const char *const *known);
bool body_check_keys(struct api_request *request, json_t *object, const char *const *known);
/* NULL, without a reply, if the field is absent or null. */
json_t *body_given(const json_t *body, const char *key);
/* These leave *out alone if the field is absent or null. Strings are the body's. */
bool body_bytes(struct api_request *request, const json_t *body, const char *key,
                struct bytes *out);
bool body_text(struct api_request *request, const json_t *body, const char *key, const char **out);
bool body_required_text(struct api_request *request, const json_t *body, const char *key,
                        const char **out);
bool body_integer(struct api_request *request, const json_t *body, const char *key, int64_t min,
                  int64_t max, int64_t *out);
bool body_flag(struct api_request *request, const json_t *body, const char *key, bool *out);
bool body_object(struct api_request *request, const json_t *body, const char *key, json_t **out);
/* Adds a list of strings that hold no NUL. */
bool body_words(struct api_request *request, const json_t *body, const char *key,
                struct strlist *out);
/* Reads KEY, or else KEY_base64 into `decoded`, which the value then borrows. Refuses both. */
bool body_content(struct api_request *request, const json_t *body, const char *key,
                  struct buffer *decoded, struct bytes *value);
