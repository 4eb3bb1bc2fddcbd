#include "server/judge0/status.h"

#include "language/language.h"

#include <signal.h>
#include <string.h>

static const struct {
    const char *name;
    int signal;
} statuses[] = {
    [JUDGE0_IN_QUEUE] = {"In Queue"},
    [JUDGE0_PROCESSING] = {"Processing"},
    [JUDGE0_ACCEPTED] = {"Accepted"},
    [JUDGE0_WRONG_ANSWER] = {"Wrong Answer"},
    [JUDGE0_TIME_LIMIT] = {"Time Limit Exceeded"},
    [JUDGE0_COMPILATION_ERROR] = {"Compilation Error"},
    [JUDGE0_SIGSEGV] = {"Runtime Error (SIGSEGV)", SIGSEGV},
    [JUDGE0_SIGXFSZ] = {"Runtime Error (SIGXFSZ)", SIGXFSZ},
    [JUDGE0_SIGFPE] = {"Runtime Error (SIGFPE)", SIGFPE},
    [JUDGE0_SIGABRT] = {"Runtime Error (SIGABRT)", SIGABRT},
    [JUDGE0_NONZERO_EXIT] = {"Runtime Error (NZEC)"},
    [JUDGE0_OTHER_ERROR] = {"Runtime Error (Other)"},
    [JUDGE0_INTERNAL_ERROR] = {"Internal Error"},
    [JUDGE0_EXEC_FORMAT_ERROR] = {"Exec Format Error"},
};

static enum judge0_status status_of_crash(struct program_end end)
{
    if (end.exited)
        return JUDGE0_NONZERO_EXIT;
    for (enum judge0_status status = JUDGE0_IN_QUEUE; status < JUDGE0_STATUS_END; status++)
        if (end.signal && statuses[status].signal == end.signal)
            return status;
    return JUDGE0_OTHER_ERROR;
}

enum judge0_status judge0_status_of(enum job_status status, const struct run_result *result)
{
    static const enum judge0_status by_verdict[VERDICT_COUNT] = {
        [VERDICT_AC] = JUDGE0_ACCEPTED,       [VERDICT_WA] = JUDGE0_WRONG_ANSWER,
        [VERDICT_TLE] = JUDGE0_TIME_LIMIT,    [VERDICT_MLE] = JUDGE0_OTHER_ERROR,
        [VERDICT_OLE] = JUDGE0_SIGXFSZ,       [VERDICT_CE] = JUDGE0_COMPILATION_ERROR,
        [VERDICT_JE] = JUDGE0_INTERNAL_ERROR,
    };
    if (status != JOB_DONE)
        return status == JOB_QUEUED ? JUDGE0_IN_QUEUE : JUDGE0_PROCESSING;
    if (result->verdict == VERDICT_RE)
        return status_of_crash(result->end);
    bool is_executable = result->language && strcmp(result->language, LANGUAGE_BINARY) == 0;
    if (result->verdict == VERDICT_CE && is_executable)
        return JUDGE0_EXEC_FORMAT_ERROR;
    return by_verdict[result->verdict];
}

const char *judge0_status_name(enum judge0_status status)
{
    return statuses[status].name;
}

json_t *judge0_status_to_json(enum judge0_status status)
{
    return json_pack("{s:i, s:s}", "id", (int)status, "description", statuses[status].name);
}
