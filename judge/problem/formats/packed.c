#include "problem/formats/packed.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "problem/formats/format.h"
#include "problem/formats/other_judges.h"
#include "problem/formats/unpacked.h"

#include <string.h>

bool packed_recognizes(const char *path)
{
    return (archive_suffix_length(path) > 0 || strcasecmp(path_extension(path), ".kpp") == 0) &&
           file_is_regular(path);
}

/* Unpacks the archive, and gives the folder of the problem in it; or NULL. */
static const char *unpack(struct problem *problem, struct unpacked *unpacked, struct error *err)
{
    if (!unpacked_open(problem, problem->path, &problem->unpacked, unpacked, err))
        return NULL;
    const char *dir = unpacked->dir;
    bool explained = false;
    for (int depth = 0; dir && depth <= UNPACKED_MAX_WRAPPERS; depth++) {
        if (format_recognized(dir))
            return dir;
        explained = explained || other_judge_explain(dir, err);
        dir = unpacked_only_folder(problem, dir);
    }
    if (explained) {
        unpacked_report(problem, unpacked, err);
        return NULL;
    }
    error_format(err, FAULT_PROBLEM, 0,
                 "%s: holds no problem, at its top or in its only folder; an archive of several "
                 "problems must be unpacked first",
                 problem->path);
    return NULL;
}

/* Sets the problem's encoding from the problem file in the folder. False if that names none. */
static bool take_encoding(struct problem *problem, const char *dir)
{
    SCOPED(problem_release) struct problem *first_look = problem_new("");
    struct error ignored; /* loading the problem reports it */
    first_look->path = first_look->dir = dir;
    format_loader_for(dir)->load(first_look, &ignored);
    problem->encoding = arena_strdup(&problem->arena, first_look->encoding);
    return problem->encoding != NULL;
}

bool packed_load(struct problem *problem, struct error *err)
{
    struct unpacked unpacked;
    const char *dir = unpack(problem, &unpacked, err);
    /* The encoding of the members' names may be stated in one of them. */
    if (dir && *unpacked.names_warning && !problem->encoding && take_encoding(problem, dir))
        dir = unpack(problem, &unpacked, err);
    if (!dir)
        return false;
    problem->path = problem->dir = dir;
    bool loaded = format_loader_for(dir)->load(problem, err);
    problem->path = unpacked.archive;
    unpacked_report(problem, &unpacked, loaded ? NULL : err);
    return loaded;
}
