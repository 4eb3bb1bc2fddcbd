#include "problem/convention.h"

enum { FOR_ALL = FOR_VALIDATORS | FOR_CHECKERS | FOR_INTERACTORS };

const struct convention_info conventions[] = {
    [CONVENTION_PLAIN] = {"plain", FOR_VALIDATORS},
    [CONVENTION_ICPC] = {"icpc", FOR_ALL, .private_log = true, .multi_pass = true},
    [CONVENTION_TESTLIB] = {"testlib", FOR_ALL, .interactor_log = true},
    [CONVENTION_CMS] = {"cms", FOR_CHECKERS, .private_log = true},
    [CONVENTION_HUSTOJ] = {"hustoj", FOR_CHECKERS, .private_log = true},
    [CONVENTION_HUSTOJ_UPJ] = {"hustoj_upj", FOR_CHECKERS, .private_log = true},
};
