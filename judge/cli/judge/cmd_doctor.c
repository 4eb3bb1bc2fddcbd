#include "cli/judge/common.h"

#include "base/files/file.h"
#include "base/formats/json.h"
#include "base/system/host.h"
#include "base/system/parallel.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "grade/diagnose/memory_check.h"
#include "sandbox/isolation.h"
#include "sandbox/timing_lock.h"

#include <stdlib.h>
#include <string.h>

enum health { HEALTH_OK, HEALTH_MISSING, HEALTH_FAILED, HEALTH_UNTESTED };

static const struct {
    const char *name;
    enum style style;
} healths[] = {
    [HEALTH_OK] = {"ok", STYLE_GOOD},
    [HEALTH_MISSING] = {"missing", STYLE_DIM},
    [HEALTH_FAILED] = {"failed", STYLE_BAD},
    [HEALTH_UNTESTED] = {"untested", STYLE_WARN},
};

struct language_check {
    const struct language *language;
    const struct toolchain_info *toolchain; /* or NULL */
    bool only_look;                         /* for its toolchain, and build nothing */
    bool skip_preparing;                    /* Java's archives take longer than all the rest */
    enum health health;
    struct error why; /* unless it is ok */
    bool sanitizers_tested, sanitizers_work;
    struct error sanitizers_why;
    bool warm;
    struct error why_cold; /* empty if it is warm, or its language has no launcher */
};

struct checkup {
    const char *isolation; /* NULL if programs cannot be run */
    struct error refusal;
    struct feature_report features[FEATURE_COUNT];
    struct language_check *languages;
    size_t language_count;
    bool named; /* the user chose the languages, so needs each */
    atomic_size_t next;
};

static bool judge_hello(const struct sandbox_result *run, struct error *err)
{
    AUTO_BUFFER struct buffer output = {0};
    fd_read_at(run->stdout_fd, 0, 100, &output);
    char *rest;
    bool right = strtol(buffer_text(&output), &rest, 10) == 42 && !rest[strspn(rest, " \r\n")];
    if (run->end != SANDBOX_EXITED || run->exit_code != 0)
        return error_set(err, FAULT_JUDGE, "its test program did not end well: %s%s", run->detail,
                         buffer_text(&run->stderr_text));
    if (!right)
        return error_set(err, FAULT_JUDGE, "its test program printed \"%s\" for 40 + 2",
                         buffer_text(&output));
    return true;
}

static bool run_hello(const struct program *program, struct language_check *check)
{
    struct error *err = &check->why;
    AUTO_CLOSE int input = fd_from_memory("40 2\n", strlen("40 2\n"));
    const struct sandbox_request request = {
        .limits = {.cpu_ms = 10000,
                   .wall_ms = 30000,
                   .memory_bytes = 512 * MIB,
                   .output_bytes = MIB,
                   .file_bytes = MIB,
                   .tasks = 1},
        .stdin_fd = input,
        .stdout_fd = -1,
    };
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    struct sandbox *cell = program_open_cell(program, err);
    if (!cell)
        return false;
    timing_lock_acquire(false);
    check->warm = program_starts_warm(program, &request, &check->why_cold);
    bool ran = program_start(program, cell, &request, err);
    if (ran)
        ran = sandbox_wait(cell, &run, err);
    timing_lock_release();
    sandbox_close(cell);
    if (!ran)
        return false;
    return judge_hello(&run, err);
}

static bool self_test(struct language_check *check)
{
    const struct language *language = check->language;
    struct error *err = &check->why;
    SCOPED(source_free) struct source source = {0};
    AUTO_FREE char *name =
        xasprintf("hello%s", language->extensions[0] ? language->extensions[0] : "");
    source_add(&source, name, language->hello, strlen(language->hello));
    AUTO_BUFFER struct buffer output = {0};
    struct program *program = NULL;
    const struct build_request request = {
        .source = &source, .language = language, .skip_preparing = check->skip_preparing};
    enum build_outcome outcome = program_build(&request, &program, &output, err);
    if (outcome == BUILD_REJECTED)
        return error_set(err, FAULT_JUDGE, "its test program does not compile: %s",
                         buffer_text(&output));
    if (outcome == BUILD_FAILED)
        return false;
    bool works = run_hello(program, check);
    program_free(program);
    return works;
}

static enum health examine(struct language_check *check, bool can_run)
{
    if (!can_run) {
        error_format(&check->why, FAULT_JUDGE, 0, "no program can be run here");
        return HEALTH_UNTESTED;
    }
    check->toolchain = language_toolchain(check->language, &check->why);
    if (!check->toolchain)
        return HEALTH_MISSING;
    if (check->only_look) {
        error_format(&check->why, FAULT_JUDGE, 0, "it is installed; `judge doctor %s` tries it",
                     check->language->id);
        return HEALTH_UNTESTED;
    }
    if (!check->language->hello) {
        error_format(&check->why, FAULT_JUDGE, 0, "its row has no `hello` program to try");
        return HEALTH_UNTESTED;
    }
    return self_test(check) ? HEALTH_OK : HEALTH_FAILED;
}

static void examine_languages(void *context)
{
    struct checkup *checkup = context;
    for (size_t i; (i = checkup->next++) < checkup->language_count;) {
        struct language_check *check = &checkup->languages[i];
        terminal_progress("testing %s", check->language->name);
        check->health = examine(check, checkup->isolation);
        check->sanitizers_tested =
            check->health == HEALTH_OK && language_has_sanitizers(check->language);
        if (check->sanitizers_tested)
            check->sanitizers_work =
                memory_check_available(check->language, &check->sanitizers_why);
    }
}

static bool choose_languages(const struct args *args, struct checkup *checkup, struct error *err)
{
    AUTO_STRLIST struct strlist ids = {0};
    const struct language *const *table = language_table(err);
    for (size_t i = 0; table && i < args->operand_count; i++) {
        const struct language *language = language_find(args->operands[i], err);
        if (!language)
            return false;
        strlist_add(&ids, language->id);
    }
    checkup->named = ids.count > 0;
    bool try_all = checkup->named || args_flag(args, "all");
    for (size_t i = 0; table && table[i]; i++)
        if (checkup->named ? strlist_contains(&ids, table[i]->id) : table[i]->hello != NULL)
            *ARRAY_PUSH(checkup->languages, checkup->language_count) =
                (struct language_check){.language = table[i],
                                        .only_look = !try_all && language_is_secondary(table[i]),
                                        .skip_preparing = !try_all};
    return table;
}

static bool is_healthy(const struct checkup *checkup)
{
    for (size_t i = 0; i < checkup->language_count; i++) {
        enum health health = checkup->languages[i].health;
        if (health == HEALTH_FAILED || (health == HEALTH_MISSING && checkup->named))
            return false;
    }
    return checkup->isolation;
}

static json_t *sanitizers_json(const struct language_check *check)
{
    if (!check->sanitizers_tested)
        return json_null();
    return json_pack("{s:b, s:o}", "available", check->sanitizers_work, "message",
                     json_text(check->sanitizers_work ? NULL : check->sanitizers_why.message));
}

/* Why a language that has a launcher does without it; or NULL. */
static const char *cold_reason(const struct language_check *check)
{
    return check->why_cold.message[0] ? check->why_cold.message : NULL;
}

static json_t *language_json(const struct language_check *check)
{
    const struct toolchain_info *toolchain = check->toolchain;
    return json_pack(
        "{s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:b, s:o}", "id", json_text(check->language->id),
        "name", json_text(check->language->name), "status", healths[check->health].name, "path",
        json_text(toolchain ? toolchain->path : NULL), "version",
        json_text(toolchain ? toolchain->version : NULL), "message",
        json_text(check->health == HEALTH_OK ? NULL : check->why.message), "sanitizers",
        sanitizers_json(check), "warm", check->warm, "cold_reason", json_text(cold_reason(check)));
}

static void print_json(const struct checkup *checkup)
{
    json_t *features = json_object(), *languages = json_array();
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const struct feature_report *feature = &checkup->features[i];
        json_object_set_new(features, feature->name,
                            json_pack("{s:b, s:o, s:o}", "available", feature->available, "detail",
                                      json_text(feature->detail.message), "advice",
                                      json_text(feature->advice)));
    }
    for (size_t i = 0; i < checkup->language_count; i++)
        json_array_append_new(languages, language_json(&checkup->languages[i]));
    json_print(json_pack("{s:b, s:s, s:o, s:o, s:o, s:i, s:o, s:o}", "ok", is_healthy(checkup),
                         "version", JUDGE_VERSION, "isolation", json_text(checkup->isolation),
                         "message", json_text(checkup->isolation ? NULL : checkup->refusal.message),
                         "features", features, "cores", host_cores(), "cache",
                         json_text(host_cache_dir()), "languages", languages));
}

static void print_row(const char *name, enum health health, const char *text)
{
    AUTO_FREE char *safe_name = text_printable(name);
    AUTO_FREE char *safe_text = text_printable(text);
    printf("  %-12s %s%-8s%s %s\n", safe_name, terminal_style(stdout, healths[health].style),
           healths[health].name, terminal_style(stdout, STYLE_PLAIN), safe_text);
}

static void print_heading(const char *heading, const char *value)
{
    printf("%s%s:%s%s", terminal_style(stdout, STYLE_BOLD), heading,
           terminal_style(stdout, STYLE_PLAIN), *value ? " " : "");
    terminal_puts(stdout, value);
    putchar('\n');
}

static char *describe_language(const struct language_check *check)
{
    if (check->health == HEALTH_MISSING) {
        const char *advice = language_install_advice(check->language);
        return xstrdup(advice ? advice : check->why.message);
    }
    if (check->health != HEALTH_OK && !(check->only_look && check->toolchain))
        return xstrdup(check->why.message);
    if (!*check->toolchain->path)
        return xstrdup("needs no toolchain");
    return xasprintf("%s (%s)", check->toolchain->version, check->toolchain->path);
}

enum section { SECTION_TRIED, SECTION_FOUND, SECTION_MISSING };

static enum section section_of(const struct language_check *check)
{
    if (check->health == HEALTH_MISSING)
        return SECTION_MISSING;
    return check->only_look && check->toolchain ? SECTION_FOUND : SECTION_TRIED;
}

static void print_languages(const struct checkup *checkup, enum section section,
                            const char *heading, const char *remark)
{
    size_t printed = 0;
    for (size_t i = 0; i < checkup->language_count; i++) {
        const struct language_check *check = &checkup->languages[i];
        if (section_of(check) != section)
            continue;
        if (printed++ == 0)
            print_heading(heading, remark);
        AUTO_FREE char *text = describe_language(check);
        print_row(check->language->id, check->health, text);
        AUTO_FREE char *reason = text_printable(check->why_cold.message);
        if (check->warm)
            printf("%24stests start warm, from a launcher\n", "");
        else if (cold_reason(check))
            printf("%24stests start cold: %s\n", "", reason);
    }
}

static void print_sanitizers(const struct checkup *checkup)
{
    size_t printed = 0;
    for (size_t i = 0; i < checkup->language_count; i++) {
        const struct language_check *check = &checkup->languages[i];
        if (!check->sanitizers_tested)
            continue;
        if (printed++ == 0)
            print_heading("Sanitizers", "");
        if (check->sanitizers_work)
            print_row(check->language->id, HEALTH_OK, "for diagnoses and --check-memory");
        else
            print_row(check->language->id, HEALTH_MISSING, check->sanitizers_why.message);
    }
}

static void print_text(const struct checkup *checkup)
{
    print_heading("Isolation", checkup->isolation ? checkup->isolation : checkup->refusal.message);
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const struct feature_report *feature = &checkup->features[i];
        print_row(feature->name, feature->available ? HEALTH_OK : HEALTH_MISSING,
                  feature->detail.message);
        if (feature->advice)
            printf("%24sto get it, %s\n", "", feature->advice);
    }
    AUTO_FREE char *cores = xasprintf("%d", host_cores());
    print_heading("Cores", cores);
    print_heading("Cache", host_cache_dir() ? host_cache_dir() : "no folder can be written");
    print_languages(checkup, SECTION_TRIED, "Languages", "");
    print_languages(checkup, SECTION_FOUND, "Also installed",
                    "name them, or give --all, to try them");
    print_languages(checkup, SECTION_MISSING, "Not installed", "");
    print_sanitizers(checkup);
}

static enum status doctor(const struct args *args)
{
    struct error err;
    struct checkup checkup = {0};
    if (!args_flag(args, "no-languages") && !choose_languages(args, &checkup, &err))
        return command_fail(&err);
    if (cli_sandbox(args, &checkup.refusal))
        checkup.isolation = sandbox_isolation(&checkup.refusal);
    isolation_survey(checkup.features);
    parallel_run(host_cores(), examine_languages, &checkup);
    terminal_progress_clear();
    if (args_flag(args, "json"))
        print_json(&checkup);
    else
        print_text(&checkup);
    bool healthy = is_healthy(&checkup);
    free(checkup.languages);
    return healthy ? STATUS_OK : STATUS_REJECTED;
}

const struct command cmd_doctor = {
    .name = "doctor",
    .rank = 90,
    .operands = "[LANGUAGE...]",
    .summary = "Check this host's sandbox and languages",
    .description =
        "Says how this host confines programs and how to get more. Then builds and runs "
        "a small program in C, C++, Python, Java, JavaScript, Rust, Go and the "
        "languages of your own table, and with the sanitizers in C and C++. Of the "
        "other languages it only finds the version, unless you name them. Java is tried with its "
        "class-data archives if they are cached; naming it, or --all, makes them.\n\n"
        "Exits with 1 if programs cannot be confined or an installed language fails. A "
        "language that is not installed is no fault, unless you named it.",
    .examples = "judge doctor\njudge doctor kotlin haskell\njudge doctor --no-languages --json",
    .options = (const struct command_option[]){{"all", 0, NULL, "try every installed language"},
                                               {"no-languages", 0, NULL, "check only the sandbox"},
                                               OPTION_JSON,
                                               OPTION_NO_SANDBOX,
                                               {0}},
    .max_operands = SIZE_MAX,
    .run = doctor,
};
