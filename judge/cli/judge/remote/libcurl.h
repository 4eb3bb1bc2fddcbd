/* libcurl, loaded when first needed. Linking it would add its thirty libraries, some 10 ms, to the
 * start of every command. */
#pragma once

#include "base/error.h"

#include <curl/curl.h>

// clang-format off
#define LIBCURL_FUNCTIONS(X) \
    X(easy_init) X(easy_cleanup) X(easy_setopt) X(easy_getinfo) X(easy_perform) X(easy_strerror) \
    X(slist_append) X(slist_free_all)
// clang-format on

/* libcurl.NAME is curl_NAME, once libcurl_load has succeeded. */
extern struct libcurl {
#define LIBCURL_POINTER(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(LIBCURL_POINTER)
} libcurl;

bool libcurl_load(struct error *err);
