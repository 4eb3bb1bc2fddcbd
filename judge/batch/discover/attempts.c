#include "batch/discover/attempts.h"

#include "base/formats/json.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int64_t upload_of(const struct candidate *candidate)
{
    return candidate->attribution->sender.upload;
}

/* A roster may give one person several names in the input. Each folder is then an attempt, but
 * "20260001_main.c" and "20260001_util.c" came together, and so go under one name: `flat_name`. */
static const char *name_of(const struct candidate *candidate, const char *flat_name)
{
    return candidate->attribution->flat ? flat_name : candidate->attribution->submitter;
}

/* 0 for the files of one attempt, as far as their paths tell. */
static int compare_keys(const struct candidate *a, const struct candidate *b, const char *flat_name)
{
    int order = strcmp(name_of(a, flat_name), name_of(b, flat_name));
    return order ? order : strcmp(a->attribution->attempt_key, b->attribution->attempt_key);
}

static int by_attempt_and_upload(const void *left, const void *right, void *flat_name)
{
    const struct candidate *a = left, *b = right;
    int order = compare_keys(a, b, flat_name);
    if (order == 0)
        order = order_of(upload_of(a), upload_of(b));
    return order ? order : (a->file > b->file) - (a->file < b->file);
}

static int by_path(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return (a->file > b->file) - (a->file < b->file);
}

/* Positive if the download says that `a` is the later, and 0 if it says nothing. */
static int compare_as_stated(const struct attempt_files *a, const struct attempt_files *b)
{
    if (a->submitted_at && b->submitted_at && a->submitted_at != b->submitted_at)
        return order_of(a->submitted_at, b->submitted_at);
    if (a->upload && b->upload && a->upload != b->upload)
        return order_of(a->upload, b->upload);
    return order_of(a->late, b->late);
}

static int latest_first(const void *left, const void *right)
{
    const struct attempt_files *a = left, *b = right;
    int order = compare_as_stated(b, a);
    if (order == 0)
        order = order_of(b->modified, a->modified);
    return order ? order : (b->files > a->files) - (b->files < a->files);
}

static void add_attempt(struct attempt_list *list, struct candidate *files, size_t count,
                        struct arena *arena)
{
    struct attempt_files *attempt = ARENA_PUSH(arena, list->items, list->count);
    *attempt = (struct attempt_files){files, count};
    for (const struct candidate *file = files; file < files + count; file++) {
        const struct lms_name *sender = &file->attribution->sender;
        attempt->submitted_at = MAX(attempt->submitted_at, sender->submitted_at);
        attempt->upload = MAX(attempt->upload, sender->upload);
        attempt->modified = MAX(attempt->modified, file->file->modified);
        attempt->late |= sender->late;
    }
    qsort(files, count, sizeof *files, by_path);
}

/* The place after `first`, and at most `last`, before which the upload numbers jump most. */
static size_t widest_gap(const struct candidate *files, size_t first, size_t last)
{
    size_t widest = last;
    for (size_t i = first + 1; i < last; i++)
        if (upload_of(&files[i]) - upload_of(&files[i - 1]) >
            upload_of(&files[widest]) - upload_of(&files[widest - 1]))
            widest = i;
    return widest;
}

/* Canvas numbers uploads and not attempts, so another attempt shows only in a file that comes
 * again. Gives how many of the files, which are in order of upload, are of the first attempt. */
static size_t count_first_attempt(const struct candidate *files, size_t count)
{
    const struct lms *lms = files->attribution->sender.lms;
    if (!lms || !lms->numbers_repeats)
        return count;
    AUTO_JSON json_t *places = json_object();
    for (size_t i = 0; i < count; i++) {
        const char *path = files[i].attribution->inner_path;
        AUTO_FREE char *upload = xmemdup(path, strcspn(path, "/"));
        const json_t *earlier = json_object_get(places, upload);
        size_t place = (size_t)json_integer_value(earlier);
        /* problem-1.c and problem-2.c are named so by their author. */
        if (earlier && upload_of(&files[place]) != upload_of(&files[i]) &&
            files[place].problem == files[i].problem)
            return widest_gap(files, place, i);
        json_object_set_new_nocheck(places, upload, json_integer((json_int_t)i));
    }
    return count;
}

struct attempt_list attempts_find(struct candidate *candidates, size_t count, struct arena *arena)
{
    struct attempt_list list = {0};
    if (count == 0)
        return list;
    char *flat_name = arena_strdup(arena, candidates->attribution->submitter);
    qsort_r(candidates, count, sizeof *candidates, by_attempt_and_upload, flat_name);
    for (size_t start = 0, end = 0; start < count;) {
        while (end < count && compare_keys(&candidates[start], &candidates[end], flat_name) == 0)
            end++;
        size_t length = count_first_attempt(candidates + start, end - start);
        add_attempt(&list, candidates + start, length, arena);
        start += length;
    }
    qsort(list.items, list.count, sizeof *list.items, latest_first);
    return list;
}

bool attempts_are_in_stated_order(const struct attempt_files *a, const struct attempt_files *b)
{
    return compare_as_stated(a, b) != 0;
}
