/* libcurl, loaded when first needed. Linking it would add its thirty libraries, some 5 ms, to the
 * start of every command. */
#pragma once

#include <curl/curl.h>

// clang-format off
#define LIBCURL_FUNCTIONS(X) \
    X(easy_init) X(easy_cleanup) X(easy_setopt) X(easy_getinfo) X(easy_perform) X(easy_strerror) \
    X(easy_escape) X(easy_unescape) X(free) X(slist_append) X(slist_free_all) \
    X(url) X(url_set) X(url_get) X(url_cleanup)
// clang-format on

/* libcurl.NAME is curl_NAME, after libcurl_load. */
extern struct libcurl {
#define LIBCURL_POINTER(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(LIBCURL_POINTER)
} libcurl;

/* Any thread may call it, any number of times. A missing library ends the program, as a linked one
 * would, so a server calls it when it starts. */
void libcurl_load(void);
