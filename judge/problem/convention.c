#include "problem/convention.h"

const struct convention_info conventions[] = {
    [CONVENTION_PLAIN] = {.name = "plain"},
    [CONVENTION_ICPC] = {.name = "icpc", .for_checkers = true, .multi_pass = true},
    [CONVENTION_TESTLIB] = {.name = "testlib", .for_checkers = true, .interactor_log = true},
};
