/* The conventions by which a problem's programs are called. This table holds what a loader must
 * know of each; how one is spoken at run time is its row in grade/protocols/protocol.c. */
#pragma once

#include <stdbool.h>

/* The values are part of problem_digest, so a new convention goes at the end. */
enum convention {
    CONVENTION_PLAIN,   /* 0 is success */
    CONVENTION_ICPC,    /* 42 accepts, 43 rejects */
    CONVENTION_TESTLIB, /* 0 accepts; 1, 2 and others reject; 3 is its own failure */
    CONVENTION_COUNT
};

struct convention_info {
    const char *name;    /* the value of `convention:` in a problem file */
    bool for_checkers;   /* a problem file may give it to a checker or an interactor */
    bool multi_pass;     /* its checker or interactor can write the input of another pass */
    bool interactor_log; /* its interactor leaves a log, which the problem's checkers then judge */
};

/* Indexed by enum convention. */
extern const struct convention_info conventions[CONVENTION_COUNT];
