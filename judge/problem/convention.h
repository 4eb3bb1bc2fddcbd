/* The conventions by which a problem's programs are called. This table holds what a loader must
 * know of each; how one is spoken at run time is its row in grade/protocols/protocol.c. */
#pragma once

#include <stdbool.h>

/* The values are part of problem_digest, so a new convention goes at the end. */
enum convention {
    CONVENTION_PLAIN,      /* 0 is success */
    CONVENTION_ICPC,       /* 42 accepts, 43 rejects */
    CONVENTION_TESTLIB,    /* 0 accepts; 1, 2 and others reject; 3 is its own failure */
    CONVENTION_CMS,        /* it prints a share from 0 to 1 */
    CONVENTION_HUSTOJ,     /* 0 accepts, and any other code rejects */
    CONVENTION_HUSTOJ_UPJ, /* the exit code is a percentage */
    CONVENTION_COUNT
};

enum convention_role { FOR_VALIDATORS = 1, FOR_CHECKERS = 2, FOR_INTERACTORS = 4 };

struct convention_info {
    const char *name;    /* the value of `convention:` in a problem file */
    unsigned roles;      /* the programs to which a problem file may give it */
    bool private_log;    /* what its checker or interactor prints may be for staff only */
    bool multi_pass;     /* its checker or interactor can write the input of another pass */
    bool interactor_log; /* its interactor leaves a log, which the problem's checkers then judge */
};

/* Indexed by enum convention. */
extern const struct convention_info conventions[CONVENTION_COUNT];
