/* The daemon's options, checked and with their defaults. */
#pragma once

#include "cli/command/command.h"
#include "server/judge0/judge0.h"
#include "worker/pool.h"

#define DEFAULT_LISTEN "127.0.0.1:8377"

struct daemon_settings {
    bool serves_http;
    const char *listen;
    const char *course_path; /* or NULL */
    struct strlist problem_dirs, languages;
    struct workers_options workers; /* no cores: grade nothing here */
    struct api_options api;
    const char *judge0_listen; /* or NULL */
    struct judge0_options judge0;
    int64_t drain_ms;
};

extern const struct command_option settings_options[];

/* Fills a zeroed struct, which must be freed either way. */
bool settings_read(const struct args *args, struct daemon_settings *settings, struct error *err);
void settings_free(struct daemon_settings *settings);
/* NULL passes. */
bool settings_check_public_url(const char *url, struct error *err);
