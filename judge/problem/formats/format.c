#include "problem/formats/format.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "base/text/encoding.h"
#include "problem/formats/icpc/icpc.h"
#include "problem/formats/loader.h"
#include "problem/formats/native/native.h"
#include "problem/formats/other_judges.h"
#include "problem/formats/packed.h"
#include "problem/formats/polygon/polygon.h"
#include "problem/formats/testcase_ac/testcase_ac.h"
#include "problem/testlib.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const struct problem_format problem_formats[] = {
    [FORMAT_TESTS] = {.name = "tests"},
    [FORMAT_NATIVE] = {.name = "judge"},
    [FORMAT_ICPC_LEGACY] =
        {
            .name = "icpc-legacy",
            .exact_test_files = true,
            .reference_is_example = true,
        },
    [FORMAT_ICPC_2025_09] =
        {
            .name = "icpc-2025-09",
            .exact_test_files = true,
            .reference_is_example = true,
        },
    [FORMAT_TESTCASE_AC] = {.name = "testcase.ac", .reference_is_example = true},
    [FORMAT_POLYGON] = {.name = "polygon",
                        .reference_is_example = true,
                        .reference_interacts = true},
};

/* The first that recognizes a path loads it. */
static const struct format_loader loaders[] = {
    {icpc_recognizes, icpc_load},
    {native_recognizes, native_load},
    {testcase_ac_recognizes, testcase_ac_load},
    {polygon_recognizes, polygon_load, .yields = true},
    {packed_recognizes, packed_load},
};

const struct format_loader *format_loader_for(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (loaders[i].recognizes(path))
            return &loaders[i];
    return NULL;
}

static bool stands_for_folder(const char *path)
{
    if (native_is_problem_file(path))
        return true;
    AUTO_FREE char *dir = path_dirname(path);
    return strcasecmp(path_basename(path), POLYGON_FILE) == 0 && polygon_recognizes(dir);
}

/* The absolute path of the problem that a path stands for. */
static char *problem_path(const char *path)
{
    if (!stands_for_folder(path))
        return loader_absolute(path);
    AUTO_FREE char *dir = path_dirname(path);
    return loader_absolute(dir);
}

bool format_recognized(const char *path)
{
    return format_loader_for(path) != NULL;
}

bool format_yields(const char *path)
{
    const struct format_loader *loader = format_loader_for(path);
    return loader && loader->yields;
}

static char *decoded_id(struct decoder *decoder, const char *path)
{
    AUTO_FREE char *absolute = problem_path(path);
    const char *name = path_basename(absolute);
    size_t suffix = archive_suffix_length(name);
    AUTO_FREE char *stem = suffix ? xmemdup(name, strlen(name) - suffix) : path_stem(name);
    return decoder_name(decoder, file_is_directory(absolute) ? name : stem);
}

char *format_problem_id(const char *path)
{
    return decoded_id(&(struct decoder){0}, path);
}

static bool refuse(const char *path, struct error *err)
{
    if (other_judge_explain(path, err))
        return false;
    if (file_is_directory(path))
        return error_set(err, FAULT_REQUEST,
                         "%s: has no problem.yaml; if it is a folder of tests, give it as --tests",
                         path);
    return error_set(err, FAULT_REQUEST, "%s: is not a problem file, folder or archive", path);
}

static bool load(struct problem *problem, const char *path, struct error *err)
{
    AUTO_FREE char *given = problem_path(path);
    AUTO_FREE char *real = realpath(given, NULL);
    AUTO_FREE char *parent = path_dirname(given);
    AUTO_STRLIST struct strlist names = {0};
    if (!real || (!file_is_directory(path) && access(path, R_OK) != 0))
        return error_errno(err, FAULT_REQUEST, "%s", path);
    bool is_folder = file_is_directory(real);
    if (is_folder && !dir_list(real, &names, err))
        return false;
    problem->path = arena_strdup(&problem->arena, is_folder ? real : given);
    problem->dir = arena_strdup(&problem->arena, is_folder ? real : parent);

    const struct format_loader *loader = format_loader_for(problem->path);
    if (!loader)
        return refuse(path, err);
    if (!loader->load(problem, err)) {
        if (err->fault == FAULT_REQUEST)
            err->fault = FAULT_PROBLEM;
        return false;
    }
    testlib_attach(problem);
    return true;
}

static struct problem *load_new(const char *path, const char *copy_root,
                                const struct problem_overrides *overrides, struct error *err)
{
    const char *encoding = overrides ? overrides->encoding : NULL;
    struct decoder decoder = {.encoding = encoding};
    AUTO_FREE char *id = decoded_id(&decoder, path);
    SCOPED(problem_release) struct problem *problem = problem_new(id);
    loader_warn_of_text(problem, decoder.warning);
    problem->encoding = arena_strdup(&problem->arena, encoding);
    if (overrides)
        problem->reference.path = arena_strdup(&problem->arena, overrides->reference);
    problem->copy_root = arena_strdup(&problem->arena, copy_root);
    problem->tests_to_come = overrides && overrides->tests_to_come;
    problem->answers_optional = overrides && overrides->answers_optional;
    if (!load(problem, path, err))
        return NULL;
    return TAKE(problem);
}

struct problem *problem_load(const char *path, struct error *err)
{
    return load_new(path, NULL, NULL, err);
}

struct problem *problem_load_with(const char *path, const struct problem_overrides *overrides,
                                  struct error *err)
{
    return load_new(path, NULL, overrides, err);
}

struct problem *problem_load_unfinished(const char *path, const char *encoding, struct error *err)
{
    return load_new(path, NULL, &(struct problem_overrides){encoding, .tests_to_come = true}, err);
}

struct problem *problem_load_copy(const char *root, const char *path, struct error *err)
{
    AUTO_FREE char *copy_root = loader_absolute(root);
    AUTO_FREE char *copy = xasprintf("%s/%s", copy_root, path);
    return load_new(copy, copy_root, NULL, err);
}
