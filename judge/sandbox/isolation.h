/* Finds the strongest confinement that this host offers, by trying each for real. */
#pragma once

#include "sandbox/protocol.h"
#include "sandbox/sandbox.h"

struct isolation {
    enum confinement confinement;
    const char *cgroup; /* the delegated cgroup's folder, or NULL */
    /* A process may have one seccomp listener, and some containers and WSL 2 hold it already.
     * Namespaces confine without it, but some ends of a run cannot then be explained. */
    bool no_referrals;
};

/* Probes once. NULL as for sandbox_isolation. */
const struct isolation *isolation_chosen(struct error *err);
/* sandbox_open, for an isolation that has yet to be chosen. */
struct sandbox *sandbox_open_with(const struct isolation *isolation,
                                  const struct sandbox_view *view, struct error *err);

enum { FEATURE_COUNT = 4 };

struct feature_report {
    const char *name;
    bool available;
    struct error detail; /* its message says what was found, or why not */
    const char *advice;  /* how to get it; NULL if it is available */
};

/* Tries every feature, also those that the chosen isolation does not need. */
void isolation_survey(struct feature_report reports[FEATURE_COUNT]);
