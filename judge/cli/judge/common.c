#include "cli/judge/common.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "language/program.h"
#include "language/project/upload.h"
#include "problem/cases/test_data.h"
#include "problem/formats/loader.h"
#include "problem/testlib.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define MAX_INPUT_BYTES (256 * MIB)

enum { MAX_JOBS = 256, MAX_WARNINGS = 10 };
enum { REFERENCE_TIME_FACTOR = 5, MIN_REFERENCE_TIME_MS = 5000 };

static bool apply_options(const struct args *args, struct problem *problem, struct error *err)
{
    const char *tests = args_value(args, "tests"), *comparison = args_value(args, "comparison");
    if (comparison && (problem->checker_count > 0 || problem->interactor.path))
        return error_set(err, FAULT_REQUEST, "--comparison does not apply: %s has its own checker",
                         problem->id);
    if (comparison && !comparison_parse(comparison, &problem->comparison, err))
        return error_wrap(err, "--comparison");
    /* These restate the problem, and are not a request's limits: slow languages still get their
     * allowances, and the reference and checker may use as much as the submission. */
    if (!args_duration(args, "time-limit", &problem->limits.time_ms, err) ||
        !args_size(args, "memory-limit", &problem->limits.memory_bytes, err))
        return false;
    problem->check_memory |= args_flag(args, "check-memory");
    if (!tests)
        return true;
    return problem_check_interactor(problem, err) && problem_use_tests(problem, tests, err);
}

bool cli_reference_is_users(const struct args *args, const struct problem *problem)
{
    return problem->reference.path && (args_flag(args, "reference") || problem->draft_input);
}

static bool has_other_programs(const struct problem *problem)
{
    for (size_t i = 0; i < problem->test_count; i++)
        if (problem->tests[i].generator)
            return true;
    return problem->checker_count > 0 || problem->generator_count > 0 ||
           problem->validator_count > 0 || problem->interactor.path || problem->scorer.path;
}

/* A reference that was just written may well never end, and someone is waiting for it. It shares
 * its limit with the problem's other programs, which must keep theirs. */
static void limit_reference(struct problem *problem)
{
    struct problem_limits *limits = &problem->limits;
    if (limits->helper_time_ms != DEFAULT_HELPER_TIME_MS || limits->time_ms == 0 ||
        has_other_programs(problem))
        return;
    int64_t time_ms = MAX(REFERENCE_TIME_FACTOR * limits->time_ms, MIN_REFERENCE_TIME_MS);
    limits->helper_time_ms = MIN(limits->helper_time_ms, time_ms);
}

bool cli_adjust_problem(const struct args *args, struct problem *problem, struct error *err)
{
    if (!apply_options(args, problem, err))
        return false;
    if (cli_reference_is_users(args, problem))
        limit_reference(problem);
    for (size_t i = 0; i < problem->warning_count && i < MAX_WARNINGS; i++)
        terminal_note("warning: %s", problem->warnings[i]);
    if (problem->warning_count > MAX_WARNINGS)
        terminal_note("warning: and %zu more", problem->warning_count - MAX_WARNINGS);
    return true;
}

static bool check_language(const char *path, struct error *err)
{
    SCOPED(source_free) struct source source = {0};
    if (!language_table_check(err) || !source_load(&source, path, err))
        return false;
    if (program_has_scripts(&source) || language_detect(&source, err))
        return true;
    return error_set(err, FAULT_REQUEST,
                     "cannot tell the language of %s: give it an extension such as .cpp or .py",
                     path);
}

bool cli_program(struct problem *problem, const char *path, struct problem_program *program,
                 struct error *err)
{
    if (access(path, R_OK) != 0)
        return error_errno(err, FAULT_REQUEST, "%s", path);
    if (!check_language(path, err))
        return false;
    AUTO_FREE char *absolute = loader_absolute(path);
    *program = (struct problem_program){.path = arena_strdup(&problem->arena, absolute)};
    if (!testlib_is_used(absolute))
        return true;
    program->convention = CONVENTION_TESTLIB;
    AUTO_FREE char *dir = path_dirname(absolute);
    AUTO_FREE char *testlib = problem->testlib_path ? NULL : testlib_find(dir);
    if (testlib)
        problem->testlib_path = arena_strdup(&problem->arena, testlib);
    if (problem->testlib_path)
        return true;
    return error_set(err, FAULT_REQUEST,
                     "%s includes testlib.h: put that beside it, or set JUDGE_TESTLIB", path);
}

static struct problem *open_or_make(const char *name, const struct problem_overrides *overrides,
                                    struct error *err)
{
    if (name)
        return problem_open(name, overrides, err);
    struct problem *problem = problem_new("tests");
    problem->encoding = arena_strdup(&problem->arena, overrides->encoding);
    problem->answers_optional = overrides->answers_optional;
    return problem;
}

static struct problem *open_problem(const struct args *args, const char *name,
                                    bool answers_optional, struct error *err)
{
    struct decoder decoder;
    if (!cli_decoder(args, &decoder, err))
        return NULL;
    const char *reference = args_value(args, "reference");
    AUTO_FREE char *absolute = reference ? loader_absolute(reference) : NULL;
    const struct problem_overrides overrides = {decoder.encoding, absolute,
                                                .answers_optional = answers_optional};
    SCOPED(problem_release) struct problem *problem = open_or_make(name, &overrides, err);
    if (!problem || (reference && !cli_program(problem, reference, &problem->reference, err)))
        return NULL;
    return TAKE(problem);
}

struct problem *cli_open_problem(const struct args *args, const char *name, struct error *err)
{
    return open_problem(args, name, false, err);
}

struct problem *cli_problem_for_inputs(const struct args *args, const char *name, struct error *err)
{
    SCOPED(problem_release) struct problem *problem = open_problem(args, name, true, err);
    if (!problem || !cli_adjust_problem(args, problem, err))
        return NULL;
    return TAKE(problem);
}

struct problem *cli_problem(const struct args *args, const char *name, struct error *err)
{
    SCOPED(problem_release) struct problem *problem = cli_open_problem(args, name, err);
    if (!problem || !cli_adjust_problem(args, problem, err))
        return NULL;
    return TAKE(problem);
}

static int open_stream(const struct problem *problem, int from, const char *name, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (isatty(from))
        terminal_note("type the input, then press Ctrl-D");
    for (ssize_t got = 1; got > 0; text.size += (size_t)got) {
        got = TEMP_FAILURE_RETRY(read(from, buffer_reserve(&text, 64 * KIB), 64 * KIB));
        if (got < 0 || text.size > MAX_INPUT_BYTES) {
            error_set(err, FAULT_REQUEST, "%s: %s", name,
                      got < 0 ? strerror(errno) : "is larger than 256 MiB");
            return -1;
        }
    }
    /* Through a path, so that it is cleaned as a stored test would be. */
    AUTO_CLOSE int fd = fd_from_memory(text.data, text.size);
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", fd);
    return test_data_input(problem, path, err);
}

int cli_open_input(const struct problem *problem, const char *path, struct error *err)
{
    if (strcmp(path, "-") == 0)
        return open_stream(problem, STDIN_FILENO, "standard input", err);
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) {
        error_errno(err, FAULT_REQUEST, "%s", path);
        return -1;
    }
    return open_stream(problem, fd, path, err);
}

bool cli_submission(const struct args *args, const char *path, struct source *source,
                    struct submission *submission, struct error *err)
{
    const char *style = args_value(args, "style");
    *submission = (struct submission){.source = source, .language = args_value(args, "lang")};
    if (!program_style_parse(style, &submission->style))
        return error_set(err, FAULT_REQUEST, "--style: \"%s\" is neither function nor stdio",
                         style);
    if (!path)
        return true;
    return upload_load(source, path, err);
}

void cli_note_guesses(const struct grader *grader, const struct submission *submission)
{
    struct error ignored; /* grading reports it */
    AUTO_PROJECT struct project project = {0};
    grader_project(grader, submission, &project, &ignored);
    for (size_t i = 0; i < project.notes.count; i++)
        terminal_note("%s", project.notes.items[i]);
}

bool cli_sandbox(const struct args *args, struct error *err)
{
    if (args_flag(args, "no-sandbox"))
        sandbox_allow_unconfined();
    const char *isolation = sandbox_isolation(err);
    if (isolation && strcmp(isolation, "none") == 0)
        terminal_note("warning: programs run unconfined, with all of your rights");
    return isolation;
}

bool cli_jobs(const struct args *args, int *jobs, struct error *err)
{
    int64_t count = host_cores();
    if (!args_integer(args, "jobs", 1, MAX_JOBS, &count, err))
        return false;
    *jobs = (int)count;
    return true;
}

enum diagnose_scope cli_diagnose_scope(const struct args *args)
{
    return args_flag(args, "no-diagnosis") ? DIAGNOSE_NONE : DIAGNOSE_ALL;
}

enum status cli_verdict_status(enum verdict verdict)
{
    if (verdict == VERDICT_AC)
        return STATUS_OK;
    if (verdict == VERDICT_JE)
        return STATUS_FAILED;
    return STATUS_REJECTED;
}

void cli_begin_command(struct buffer *command, const char *name)
{
    AUTO_FREE char *self = text_shell_quote(program_invocation_name);
    buffer_printf(command, "%s %s", self, name);
}

void cli_add_word(struct buffer *command, const char *word)
{
    AUTO_FREE char *quoted = text_shell_quote(word);
    buffer_printf(command, " %s", quoted);
}
