/* Finds a cgroup v2 that was delegated to the judge, and prepares it for cells. No other cgroup is
 * ever changed. */
#pragma once

#include "base/error.h"

/* Sets *path to the cgroup's folder, for the caller to free, or to NULL if none was given: by
 * $JUDGE_CGROUP, or by systemd's Delegate=. False if one was given and cannot be used. */
bool delegation_claim(char **path, struct error *err);
bool delegation_is_demanded(void); /* whether $JUDGE_CGROUP names a cgroup */
