#include "problem/cases/test_folder.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "base/text/text.h"
#include "problem/cases/test_name.h"
#include "problem/formats/loader.h"
#include "problem/formats/other_judges.h"
#include "problem/formats/unpacked.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAMED_LEFTOVERS = 50 };

struct test_file {
    const char *relative, *path;
    struct test_name name;
    const char *key;         /* by which it is being paired */
    const char *answer_path; /* of an input */
    bool used;               /* of an answer */
    bool outranked;          /* an answer whose input has a better one */
    bool sample;
};

struct folder_search {
    struct arena arena;
    struct decoder names;
    const char *root; /* as the user gave it */
    struct test_file *files;
    size_t count, entries_seen;
};

/* The folders on the way down, to catch a link that leads back up. */
struct trail {
    const char *path;
    const struct trail *up;
    int depth;
};

static void search_free(struct folder_search *search)
{
    arena_free(&search->arena);
    free(search->files);
}

static bool walk(struct folder_search *search, const char *dir, const char *relative,
                 const struct trail *up, struct error *err);

static bool visit(struct folder_search *search, const char *path, const char *relative,
                  const struct trail *trail, struct error *err)
{
    struct stat info;
    int failure = stat(path, &info) == 0 ? 0 : errno;
    if (!failure && S_ISDIR(info.st_mode))
        return walk(search, path, relative, trail, err);
    struct test_name name = test_name_parse(relative, &search->arena);
    bool regular = !failure && S_ISREG(info.st_mode);
    if (name.role == TEST_ROLE_OTHER || (!regular && name.role == TEST_ROLE_UNSTATED))
        return true;
    if (failure == ENOENT)
        return error_set(err, FAULT_REQUEST, "%s: is a link to a file that does not exist", path);
    if (failure)
        return error_set(err, FAULT_REQUEST, "%s: %s", path, strerror(failure));
    if (!regular)
        return error_set(err, FAULT_REQUEST, "%s: is not a regular file", path);
    *ARRAY_PUSH(search->files, search->count) =
        (struct test_file){.relative = relative, .path = path, .name = name};
    return true;
}

static bool walk(struct folder_search *search, const char *dir, const char *relative,
                 const struct trail *up, struct error *err)
{
    AUTO_FREE char *real = realpath(dir, NULL);
    if (!real)
        return error_errno(err, FAULT_REQUEST, "%s", dir);
    for (const struct trail *above = up; above; above = above->up)
        if (path_is_within(above->path, real))
            return true;
    struct trail trail = {real, up, up ? up->depth + 1 : 0};
    if (trail.depth > TEST_FOLDER_MAX_DEPTH)
        return error_set(err, FAULT_REQUEST, "%s: folders of tests nest at most %d deep", dir,
                         TEST_FOLDER_MAX_DEPTH);

    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, err))
        return false;
    search->entries_seen += names.count;
    if (search->entries_seen > TEST_FOLDER_MAX_FILES)
        return error_set(err, FAULT_REQUEST, "%s: holds more than the limit of %d files",
                         search->root, TEST_FOLDER_MAX_FILES);
    for (size_t i = 0; i < names.count; i++) {
        if (path_is_clutter(names.items[i]))
            continue;
        AUTO_FREE char *name = decoder_name(&search->names, names.items[i]);
        const char *path = arena_printf(&search->arena, "%s/%s", real, names.items[i]);
        const char *below = arena_printf(&search->arena, "%s%s%s", relative, up ? "/" : "", name);
        if (!visit(search, path, below, &trail, err))
            return false;
    }
    return true;
}

static int by_key_and_rank(const void *left, const void *right)
{
    const struct test_file *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    if (order == 0)
        order = a->name.rank - b->name.rank;
    if (order == 0)
        order = strcmp(a->relative, b->relative);
    return order;
}

/* Among files with one key, gives the input its best answer. Two inputs get none. */
static void pair_alike(struct test_file *files, size_t count, enum test_role input_role)
{
    struct test_file *input = NULL;
    for (size_t i = 0; i < count; i++) {
        if (files[i].name.role != input_role || files[i].answer_path)
            continue;
        if (input)
            return;
        input = &files[i];
    }
    for (size_t i = 0; input && i < count; i++) {
        if (files[i].name.role != TEST_ROLE_ANSWER || files[i].used)
            continue;
        files[i].used = true;
        files[i].outranked = input->answer_path != NULL;
        if (!input->answer_path)
            input->answer_path = files[i].path;
    }
}

static void pair_by(struct folder_search *search, enum test_key key, enum test_role input_role)
{
    struct test_file *files = search->files;
    for (size_t i = 0; i < search->count; i++)
        files[i].key = files[i].name.keys[key];
    qsort(files, search->count, sizeof *files, by_key_and_rank);
    for (size_t from = 0, to; from < search->count; from = to) {
        for (to = from + 1; to < search->count && strcmp(files[from].key, files[to].key) == 0;)
            to++;
        pair_alike(files + from, to - from, input_role);
    }
}

static bool is_input(const struct test_file *file)
{
    return file->name.role == TEST_ROLE_INPUT || file->answer_path;
}

static int by_test_order(const void *left, const void *right)
{
    const struct test_file *a = left, *b = right;
    int order = is_input(b) - is_input(a);
    if (order == 0)
        order = b->sample - a->sample;
    if (order == 0)
        order = text_natural_compare(a->name.name, b->name.name);
    if (order == 0)
        order = text_natural_compare(a->relative, b->relative);
    return order;
}

static const char *with_prefix(struct arena *arena, const char *prefix, const char *name)
{
    return prefix ? arena_printf(arena, "%s/%s", prefix, name) : name;
}

static void name_and_order(struct folder_search *search, const char *prefix)
{
    struct test_file *files = search->files;
    AUTO_FREE char *root = loader_absolute(search->root);
    bool all_samples = strncasecmp(path_basename(root), "sample", strlen("sample")) == 0 &&
                       strlen(path_basename(root)) <= strlen("samples");
    for (size_t i = 0; i < search->count; i++) {
        const char *name = *files[i].name.name ? files[i].name.name : "1";
        files[i].name.name = with_prefix(&search->arena, prefix, name);
        AUTO_FREE char *public = path_join(all_samples ? "sample" : "", files[i].name.name);
        files[i].sample = test_name_is_sample(public);
    }
    qsort(files, search->count, sizeof *files, by_test_order);

    /* Where 1.in and input1.txt would both be "1", each goes by the name of its file. */
    const char *previous = "";
    for (size_t i = 0; i < search->count && is_input(&files[i]); i++) {
        const char *name = files[i].name.name;
        bool same_as_next = i + 1 < search->count && is_input(&files[i + 1]) &&
                            strcmp(files[i + 1].name.name, name) == 0;
        if (same_as_next || strcmp(previous, name) == 0)
            files[i].name.name = with_prefix(&search->arena, prefix, files[i].relative);
        previous = name;
    }
}

/* What stands in for an answer that is not stored. */
enum stand_in { STAND_IN_NONE, STAND_IN_REFERENCE, STAND_IN_EMPTY };

static enum stand_in stand_in_for(const struct problem *problem, const struct folder_search *search,
                                  bool own)
{
    if (problem_reference_interacts(problem))
        return STAND_IN_REFERENCE;
    /* Such a problem's reference cannot be run on an input alone. */
    if (problem->interactor.path || problem->passes > 1)
        return STAND_IN_EMPTY;
    if (problem->reference.path)
        return STAND_IN_REFERENCE;
    enum stand_in otherwise = problem->answers_optional ? STAND_IN_REFERENCE : STAND_IN_NONE;
    /* A checker may need no answers, but if some are stored, a missing one is a mistake. */
    for (size_t i = 0; i < search->count; i++)
        if (search->files[i].name.role == TEST_ROLE_ANSWER)
            return otherwise;
    if (own && problem->checker_count > 0)
        return STAND_IN_EMPTY;
    return otherwise;
}

/* Why a file gives no test, or NULL if it does or is plainly not meant to. */
static const char *leftover_reason(const struct test_file *file, enum stand_in stand_in)
{
    if (is_input(file)) {
        if (file->answer_path || stand_in != STAND_IN_NONE)
            return NULL;
        return "has no answer file, and there is no reference to make one";
    }
    if (file->name.role == TEST_ROLE_UNSTATED)
        return strpbrk(path_basename(file->relative), "0123456789")
                   ? "is not named as an input or as an answer"
                   : NULL;
    if (file->outranked)
        return "is a second answer to one input";
    return file->used ? NULL : "has no input file";
}

static bool report_leftovers(struct problem *problem, const struct folder_search *search,
                             enum stand_in stand_in, bool fatal_for_inputs, struct error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < search->count; i++) {
        const struct test_file *file = &search->files[i];
        const char *reason = leftover_reason(file, stand_in);
        if (!reason)
            continue;
        AUTO_FREE char *shown = path_join(search->root, file->relative);
        if (fatal_for_inputs && is_input(file))
            return error_set(err, FAULT_REQUEST,
                             "%s %s: add the answer, or name a correct program under \"reference\" "
                             "in the problem",
                             shown, reason);
        if (++count <= MAX_NAMED_LEFTOVERS)
            problem_warn(problem, "%s %s; it is not used", shown, reason);
    }
    if (count > MAX_NAMED_LEFTOVERS)
        problem_warn(problem, "%s: %zu more files are not used", search->root,
                     count - MAX_NAMED_LEFTOVERS);
    return true;
}

static bool refuse_empty(const struct folder_search *search, enum stand_in stand_in,
                         struct error *err)
{
    AUTO_BUFFER struct buffer found = {0};
    for (size_t i = 0, named = 0; i < search->count && named < 4; i++) {
        const char *reason = leftover_reason(&search->files[i], stand_in);
        if (reason && named++ < 3)
            buffer_printf(&found, "; %s %s", search->files[i].relative, reason);
        else if (reason)
            buffer_puts(&found, "; and so on");
    }
    return error_set(err, FAULT_REQUEST,
                     "%s: holds no tests (pairs such as 1.in and 1.out, input1.txt and "
                     "output1.txt, or input/ and output/)%s",
                     search->root, buffer_text(&found));
}

static void add_tests(struct problem *problem, const struct folder_search *search,
                      enum stand_in stand_in)
{
    struct arena *arena = &problem->arena;
    for (size_t i = 0; i < search->count; i++) {
        const struct test_file *file = &search->files[i];
        if (!is_input(file) || leftover_reason(file, stand_in))
            continue;
        *loader_add_test(problem) = (struct test_case){
            .name = arena_strdup(arena, file->name.name),
            .sample = file->sample,
            .input_path = arena_strdup(arena, file->path),
            .answer_path = arena_strdup(arena, file->answer_path),
            .answer_text = !file->answer_path && stand_in == STAND_IN_EMPTY ? "" : NULL,
        };
    }
}

bool test_folder_add(struct problem *problem, const struct test_folder *folder, struct error *err)
{
    SCOPED(search_free)
    struct folder_search search = {.names.encoding = problem->encoding, .root = folder->path};
    if (!walk(&search, folder->path, "", NULL, err))
        return false;
    loader_warn_of_text(problem, search.names.warning);
    if (search.count == 0 && problem->tests_to_come)
        return true;
    if (search.count == 0)
        return refuse_empty(&search, STAND_IN_NONE, err);
    pair_by(&search, TEST_KEY_STRICT, TEST_ROLE_INPUT);
    pair_by(&search, TEST_KEY_LOOSE, TEST_ROLE_INPUT);
    pair_by(&search, TEST_KEY_LOOSE, TEST_ROLE_UNSTATED);
    name_and_order(&search, folder->prefix);

    enum stand_in stand_in = stand_in_for(problem, &search, folder->own);
    size_t earlier = problem->test_count;
    add_tests(problem, &search, stand_in);
    if (problem->test_count == earlier)
        return refuse_empty(&search, stand_in, err);
    AUTO_FREE char *absolute = loader_absolute(folder->path);
    loader_note_path(problem, absolute);
    return report_leftovers(problem, &search, stand_in, folder->own, err);
}

/* Drops the examples' rules about scores or particular tests, since those tests are
 * being replaced. */
static void drop_scoped_rules(struct problem *problem)
{
    const struct example *old = problem->examples;
    problem->examples = arena_calloc(&problem->arena, problem->example_count, sizeof *old);
    for (size_t i = 0; i < problem->example_count; i++) {
        struct example *example = &problem->examples[i];
        *example = old[i];
        example->rules = NULL;
        example->rule_count = 0;
        for (size_t r = 0; r < old[i].rule_count; r++)
            if (!old[i].rules[r].tests && !old[i].rules[r].has_score)
                *ARENA_PUSH(&problem->arena, example->rules, example->rule_count) = old[i].rules[r];
    }
}

static size_t count_entries(const char *dir)
{
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored; /* the search for tests reports it */
    dir_list(dir, &names, &ignored);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        count += !path_is_clutter(names.items[i]);
    return count;
}

static bool add_given_folder(struct problem *problem, const char *dir, struct error *err)
{
    if (!problem->path)
        other_judge_warn_of_tests(problem, dir);
    return test_folder_add(problem, &(struct test_folder){.path = dir}, err);
}

/* Folders that only wrap the tests are no part of their names. */
static bool add_archive(struct problem *problem, const char *path, struct error *err)
{
    struct unpacked unpacked;
    if (!unpacked_open(problem, path, &problem->unpacked_tests, &unpacked, err))
        return false;
    const char *dir = unpacked.dir;
    for (int depth = 0; depth < UNPACKED_MAX_WRAPPERS && count_entries(dir) == 1; depth++) {
        const char *inner = unpacked_only_folder(problem, dir);
        if (inner)
            dir = inner;
    }
    /* Submissions must not read the tests, in the archive or in the cache. */
    AUTO_FREE char *absolute = loader_absolute(path);
    loader_note_path(problem, absolute);
    loader_note_path(problem, unpacked.dir);
    bool added = add_given_folder(problem, dir, err);
    unpacked_report(problem, &unpacked, added ? NULL : err);
    return added;
}

bool problem_use_tests(struct problem *problem, const char *path, struct error *err)
{
    if (problem->test_count > 0) {
        struct problem *before = arena_calloc(&problem->arena, 1, sizeof *before);
        *before = *problem;
        problem->with_own_tests = before;
    }
    drop_scoped_rules(problem);
    /* named_paths keeps the folders of the old tests, which a submission still must not read. */
    problem->tests = NULL;
    problem->test_count = 0;
    problem->root = problem->groups = NULL;
    problem->group_count = 0;
    problem->scored = problem->minimize = problem->checker_scores = false;
    if (file_is_regular(path))
        return add_archive(problem, path, err);
    return add_given_folder(problem, path, err);
}
