/* Where the judge's files are, and what the machine offers. Paths are absolute and live as long as
 * the process. */
#pragma once

#include <stdint.h>

#define JUDGE_VERSION "0.2.0"

const char *host_libexec_dir(void);  /* holds judge-cell and solvers/ */
const char *host_problems_dir(void); /* the bundled problems */
const char *host_config_dir(void);   /* $XDG_CONFIG_HOME/judge; may not exist */
const char *host_data_dir(void);     /* $XDG_DATA_HOME/judge; may not exist */
/* $XDG_CACHE_HOME/judge, made private on first use. Without a writable home it is a private folder
 * under $TMPDIR; NULL if that fails too. */
const char *host_cache_dir(void);

/* Cores that this process may really use: its affinity, capped by any cgroup CPU quota. */
int host_cores(void);
/* Raises this process's limit on open files as far as it may, and returns the limit. */
int64_t host_raise_open_files(void);
int64_t host_now_us(void); /* monotonic */
