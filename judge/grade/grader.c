/* Builds submissions and the problem's own programs. */
#include "grade/grader.h"

#include "base/files/file.h"
#include "grade/diagnose/memory_check.h"
#include "grade/run/duplicates.h"
#include "grade/tree_names.h"
#include "language/table/recipe.h"
#include "language/toolchain/step.h"
#include "problem/formats/loader.h"
#include "problem/resources.h"
#include "problem/testlib.h"

#include <stdlib.h>
#include <string.h>

enum { DIAGNOSIS_COMPILE_MS = 10000, SANITIZED_COMPILE_SLOWDOWN = 3 };

struct built_program {
    LIST_ENTRY(built_program) link;
    const struct problem_program *spec;
    pthread_mutex_t lock;
    struct program *_Atomic program; /* set once; may be read without the lock */
    struct error *rejection;         /* kept, so that it is not compiled again for every test */
};

struct grader *grader_new(const struct problem *problem)
{
    struct grader *grader = xcalloc(1, sizeof *grader);
    AUTO_STRLIST struct strlist digested = {0};
    problem_digested_paths(problem, &digested);
    struct file_watch *watch =
        file_watch_new(&digested); /* before anything else looks at the files */
    *grader = (struct grader){.problem = problem,
                              .watch = watch,
                              .same_as = duplicates_find(problem),
                              .programs_lock = PTHREAD_MUTEX_INITIALIZER,
                              .time_limit_lock = PTHREAD_MUTEX_INITIALIZER};
    AUTO_STRLIST struct strlist paths = {0};
    problem_paths(problem, &paths);
    for (size_t i = 0; i < paths.count; i++)
        sandbox_hide(paths.items[i]);
    return grader;
}

void grader_free(struct grader *grader)
{
    if (!grader)
        return;
    struct built_program *built, *next;
    LIST_FOREACH_SAFE (built, &grader->programs, link, next) {
        program_free(built->program);
        free(built->rejection);
        free(built);
    }
    file_watch_release(&grader->watch);
    free(grader->same_as);
    free(grader);
}

void grader_release(struct grader **grader)
{
    grader_free(TAKE(*grader));
}

const struct problem *grader_problem(const struct grader *grader)
{
    return grader->problem;
}

static void fill_constants(const struct problem *problem, struct source_file *file)
{
    struct buffer filled = {0};
    problem_fill_constants(problem, file->data, &filled);
    free(file->data);
    file->size = filled.size;
    file->data = buffer_take(&filled);
}

static bool load_own_source(const struct grader *grader, const char *path, struct source *source,
                            struct error *err)
{
    const struct problem *problem = grader->problem;
    if (!source_load(source, path, err))
        return false;
    file_watch_opened(grader->watch, path);
    for (size_t i = 0; i < source->count && problem->constant_count > 0; i++)
        if (strlen(source->files[i].data) == source->files[i].size) /* text, not a binary */
            fill_constants(problem, &source->files[i]);
    return true;
}

/* An executable that was built in an example's folder would count towards the limit on source. */
static void drop_build_output(const char *dir, struct source *source)
{
    SCOPED(source_free) struct source kept = {0};
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        if (!loader_is_build_output(dir, file->name))
            source_add(&kept, file->name, file->data, file->size)->executable = file->executable;
    }
    if (kept.count == 0)
        return;
    source_free(source);
    *source = kept;
    kept = (struct source){0};
}

bool grader_load_example(const struct grader *grader, const struct example *example,
                         struct source *source, struct submission *submission, struct error *err)
{
    *submission = (struct submission){.source = source,
                                      .language = example->program.language,
                                      .entry = example->program.entry,
                                      .as_is = true};
    if (!load_own_source(grader, example->program.path, source, err))
        return false;
    if (file_is_directory(example->program.path) && !program_has_scripts(source))
        drop_build_output(example->program.path, source);
    return true;
}

/* The implementation of a language that the problem prefers, if it has one that is installed. */
static const struct language *preferred(const struct problem *problem,
                                        const struct language *language)
{
    struct error ignored;
    if (!problem->preferred_language)
        return language;
    const struct language *other = language_find(problem->preferred_language, &ignored);
    if (!other || language_implemented_by(other) != language)
        return language;
    return language_toolchain(other, &ignored) ? other : language;
}

/* The names by which a problem may call a language. The implementation that it prefers also goes by
 * the names of the language implemented, so that "python3" allows PyPy. */
static void names_of(const struct problem *problem, const struct language *language,
                     struct strlist *names)
{
    strlist_add(names, language->id);
    strlist_extend(names, language->aliases);
    const struct language *implemented = language_implemented_by(language);
    if (implemented && preferred(problem, implemented) == language) {
        strlist_add(names, implemented->id);
        strlist_extend(names, implemented->aliases);
    }
}

/* The language as the problem takes it, or NULL. Where it lists only versions of the language, a
 * program that names none is in the first. */
static const struct language *as_allowed(const struct problem *problem,
                                         const struct language *language)
{
    AUTO_STRLIST struct strlist names = {0};
    const struct language *first = NULL;
    struct error ignored; /* a package may list languages that the table lacks */
    if (!problem->languages)
        return language;
    names_of(problem, language, &names);
    for (const char *const *allowed = problem->languages; *allowed; allowed++) {
        for (size_t i = 0; i < names.count; i++)
            if (strcasecmp(*allowed, names.items[i]) == 0)
                return language;
        const struct language *listed = language_find(*allowed, &ignored);
        if (listed == language || listed == language->row)
            return language;
        if (listed && listed->row == language && !first)
            first = listed;
    }
    return first;
}

bool grader_allows(const struct grader *grader, const struct language *language)
{
    return as_allowed(grader->problem, language) != NULL;
}

static void match_names(struct tree *tree, const void *problem)
{
    tree_match_names(tree, problem);
}

static bool allows(const struct language *language, const void *problem)
{
    return as_allowed(problem, language) != NULL;
}

static void note_allowance(const struct problem *problem, struct project *project)
{
    if (!language_is_script(project->language) || project->source.count == 0 ||
        !problem->limits.allowances)
        return;
    const struct language *written_in = language_of_script(project->source.files);
    if (written_in && allows(written_in, problem))
        strlist_addf(&project->notes,
                     "as a script it gets no extra time or memory; to get those, choose the "
                     "language %s or remove the #! line",
                     written_in->id);
}

bool grader_project(const struct grader *grader, const struct submission *submission,
                    struct project *project, struct error *err)
{
    const struct problem *problem = grader->problem;
    const struct project_request request = {
        submission, problem->signature, problem->encoding, match_names, problem, allows};
    if (!project_make(&request, project, err))
        return false;
    if (!submission->language)
        project->language = preferred(problem, project->language);
    if (!submission->as_is && problem->test_count > 0)
        note_allowance(problem, project);
    if (!problem->languages)
        return true;
    const struct language *taken = as_allowed(problem, project->language);
    if (taken) {
        project->language = taken;
        return true;
    }
    AUTO_FREE char *allowed = vector_join(problem->languages, ", ");
    return error_set(err, FAULT_REQUEST, "%s does not take %s; it takes: %s", problem->id,
                     project->language->name, allowed);
}

bool grader_request_project(const struct grader *grader, const struct request *request,
                            struct project *project, struct error *err)
{
    if (!grader_project(grader, &request->submission, project, err))
        return false;
    const char *const *args = request->compile_args;
    project->extras = (struct build_extras){.args = args && *args ? args : NULL,
                                            .files = request_files(request),
                                            .script = request->run.build_script,
                                            .keeps_name = request->submission.keeps_name};
    if (project->extras.script && !language_is_script(project->language))
        return error_set(err, FAULT_REQUEST, "only a script can have a build script");
    return true;
}

const struct language *grader_language(const struct grader *grader,
                                       const struct submission *submission, struct error *err)
{
    AUTO_PROJECT struct project project = {0};
    return grader_project(grader, submission, &project, err) ? project.language : NULL;
}

static char *find_included(const struct problem *problem, const struct language *language)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!problem->include_dir)
        return NULL;
    names_of(problem, language, &names);
    strlist_add(&names, "default");
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *dir = path_join(problem->include_dir, names.items[i]);
        if (file_is_directory(dir))
            return TAKE(dir);
    }
    return NULL;
}

bool grader_included(const struct grader *grader, const struct language *language,
                     struct source *included, struct error *err)
{
    AUTO_FREE char *dir = find_included(grader->problem, language);
    bool loaded = !dir || load_own_source(grader, dir, included, err);
    file_watch_opened(grader->watch, grader->problem->include_dir);
    if (!loaded)
        err->fault = FAULT_JUDGE;
    return loaded;
}

/* A program that compiles within the limit must not be refused because the sanitizers are slow. */
static int64_t compile_time_ms(const struct problem *problem, enum build_variant variant)
{
    int64_t limit_ms = problem->limits.compile_time_ms;
    if (variant == VARIANT_MEMORY_CHECK)
        return SANITIZED_COMPILE_SLOWDOWN * (limit_ms > 0 ? limit_ms : STEP_DEFAULT_TIME_MS);
    return variant == VARIANT_DIAGNOSIS ? DIAGNOSIS_COMPILE_MS : limit_ms;
}

enum build_outcome grader_build_variant(struct grader *grader, const struct project *project,
                                        enum program_style style, enum build_variant variant,
                                        struct program **program, struct buffer *output,
                                        struct error *err)
{
    const struct problem *problem = grader->problem;
    SCOPED(source_free) struct source included = {0};
    struct project_settings settings = {
        .request = {.language = project->language,
                    .signature = problem->signature,
                    .style = style,
                    .encoding = problem->encoding,
                    .sanitized = variant != VARIANT_PLAIN,
                    .time_ms = compile_time_ms(problem, variant),
                    .memory_bytes = problem->limits.compile_memory_bytes},
        .included = &included,
    };
    if (!language_is_binary(project->language)) {
        settings.max_bytes = problem->limits.source_bytes;
        if (!grader_included(grader, project->language, &included, err))
            return BUILD_FAILED;
    }
    return project_build(project, &settings, program, output, err);
}

/* A program that cannot be checked must not pass as if it had been. */
static enum build_outcome add_memory_check(struct grader *grader, const struct project *project,
                                           enum program_style style, struct program *program,
                                           struct buffer *output, struct error *err)
{
    if (language_is_binary(project->language)) {
        buffer_puts(
            output,
            "memory is checked for this problem, which needs the source and not an executable\n");
        return BUILD_REJECTED;
    }
    if (!language_has_sanitizers(project->language))
        return BUILD_OK;
    struct program *sanitized = NULL;
    AUTO_BUFFER struct buffer log = {0};
    enum build_outcome outcome =
        grader_build_variant(grader, project, style, VARIANT_MEMORY_CHECK, &sanitized, &log, err);
    program_set_sanitized(program, sanitized);
    if (outcome != BUILD_REJECTED)
        return outcome;
    if (!memory_check_available(project->language, err)) {
        error_prepend(err, "cannot check memory");
        return BUILD_FAILED;
    }
    buffer_printf(output, "%snote: this comes from the build that checks memory\n",
                  buffer_text(&log));
    return BUILD_REJECTED;
}

enum build_outcome grader_build_project(struct grader *grader, const struct project *project,
                                        enum program_style style, struct program **program,
                                        struct buffer *output, struct error *err)
{
    enum build_outcome outcome =
        grader_build_variant(grader, project, style, VARIANT_PLAIN, program, output, err);
    if (outcome != BUILD_OK || !grader->problem->check_memory)
        return outcome;
    outcome = add_memory_check(grader, project, style, *program, output, err);
    if (outcome != BUILD_OK)
        program_free(TAKE(*program));
    return outcome;
}

enum build_outcome grader_build(struct grader *grader, const struct submission *submission,
                                struct program **program, struct buffer *output, struct error *err)
{
    AUTO_PROJECT struct project project = {0};
    if (!grader_project(grader, submission, &project, err))
        return BUILD_FAILED;
    return grader_build_project(grader, &project, submission->style, program, output, err);
}

static enum build_outcome build_own(const struct grader *grader, const struct problem_program *spec,
                                    struct program **program, struct error *err)
{
    const struct problem *problem = grader->problem;
    SCOPED(source_free) struct source source = {0};
    SCOPED(source_free) struct source headers = {0};
    if (!load_own_source(grader, spec->path, &source, err))
        return BUILD_FAILED;
    size_t own_count = source.count;
    if (!resources_add_named(problem, &source, &headers, err))
        return BUILD_FAILED;
    if (!testlib_add_header(problem, &source, &headers, err))
        return BUILD_FAILED;
    file_watch_opened(grader->watch, problem->testlib_path);
    for (const char *const *path = problem->resources; path && *path; path++)
        file_watch_opened(grader->watch, *path);
    bool gained_modules = own_count == 1 && source.count > 1;
    struct build_request request = {
        .source = &source,
        .entry = gained_modules && !spec->entry ? source.files[0].name : spec->entry,
        .signature = spec == &problem->reference ? problem->signature : NULL,
        .encoding = problem->encoding,
        .allow_scripts = true,
        .headers = headers.count ? &headers : NULL,
    };
    if (spec->language && !(request.language = language_find(spec->language, err)))
        return BUILD_FAILED;
    AUTO_BUFFER struct buffer output = {0};
    enum build_outcome outcome = program_build(&request, program, &output, err);
    if (outcome == BUILD_REJECTED)
        error_set(err, FAULT_JUDGE, "does not compile\n%s", buffer_text(&output));
    return outcome;
}

bool grader_load_program(const struct grader *grader, const struct problem_program *spec,
                         struct source *source, struct error *err)
{
    return load_own_source(grader, spec->path, source, err);
}

bool grader_leaves_out(const struct problem_program *spec, struct error *why)
{
    SCOPED(source_free) struct source source = {0};
    if (!spec->optional)
        return false;
    if (!source_load(&source, spec->path, why))
        return false;
    if (program_has_scripts(&source))
        return false;
    return !program_toolchain(&source, language_detect(&source, why), why);
}

static struct built_program *built_program_for(struct grader *grader,
                                               const struct problem_program *spec)
{
    pthread_mutex_lock(&grader->programs_lock);
    struct built_program *built;
    LIST_FOREACH (built, &grader->programs, link)
        if (built->spec == spec)
            break;
    if (!built) {
        built = xcalloc(1, sizeof *built);
        *built = (struct built_program){.spec = spec, .lock = PTHREAD_MUTEX_INITIALIZER};
        LIST_INSERT_HEAD(&grader->programs, built, link);
    }
    pthread_mutex_unlock(&grader->programs_lock);
    return built;
}

bool grader_programs_intact(struct grader *grader)
{
    pthread_mutex_lock(&grader->programs_lock);
    const struct built_program *built = LIST_FIRST(&grader->programs);
    pthread_mutex_unlock(&grader->programs_lock);
    /* The list grows only at its head, so the rest can be read without the lock. */
    for (; built; built = LIST_NEXT(built, link))
        if (built->program && !program_intact(built->program))
            return false;
    return true;
}

const struct program *grader_program(struct grader *grader, const struct problem_program *spec,
                                     const char *role, struct error *err)
{
    struct built_program *built = built_program_for(grader, spec);
    pthread_mutex_lock(&built->lock);
    if (built->rejection) {
        *err = *built->rejection;
    } else if (!built->program) {
        struct program *program = NULL;
        enum build_outcome outcome = build_own(grader, spec, &program, err);
        built->program = program;
        if (outcome != BUILD_OK) {
            error_prepend(err, "the %s %s", role, path_basename(spec->path));
            err->fault = FAULT_JUDGE;
        }
        if (outcome == BUILD_REJECTED)
            built->rejection = memcpy(xcalloc(1, sizeof *err), err, sizeof *err);
    }
    const struct program *program = built->program;
    pthread_mutex_unlock(&built->lock);
    return program;
}
