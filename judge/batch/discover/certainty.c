#include "batch/discover/certainty.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <string.h>
#include <sys/param.h>

#define DIGITS "0123456789"

/* How the programs' paths name their submitters. */
struct naming_habits {
    /* Each bit stands for a level of the paths, the first lowest. */
    uint64_t levels, levels_in_file_names;
    bool some_are_numbers, some_have_no_digit;
    bool is_download; /* a learning management system named most files */
};

static bool has_extension(const char *name, const char *const *extensions)
{
    AUTO_FREE char *extension = text_fold(path_extension(name));
    return vector_contains(extensions, extension);
}

static bool is_test_data(const char *name)
{
    static const char *const extensions[] = {".in", ".out", ".ans", NULL};
    return has_extension(name, extensions);
}

static bool is_data_file(const char *name)
{
    static const char *const extensions[] = {"",     ".csv",  ".tsv",  ".xlsx", ".xls",
                                             ".ods", ".json", ".yaml", ".yml",  ".xml",
                                             ".log", ".md",   ".html", NULL};
    return has_extension(name, extensions) || language_is_header(name);
}

static uint64_t level_bit(const struct named_path *named)
{
    return UINT64_C(1) << MIN(named->part - named->parsed->parts, 63);
}

static bool is_number(const char *label)
{
    return !label[strspn(label, DIGITS)];
}

/* "1.txt" is no one's among "ann.c" and "bo.c", and nor is "week.pdf" among student numbers. */
static bool is_named_like_the_programs(const struct named_path *named,
                                       const struct naming_habits *habits)
{
    const char *label = named->part->label;
    if (!habits->levels)
        return true;
    if (!(habits->levels & level_bit(named)))
        return false;
    if (is_number(label) && strlen(label) <= 2)
        return habits->some_are_numbers;
    return habits->some_have_no_digit || strpbrk(label, DIGITS);
}

static enum certainty certainty_of(const struct named_path *named,
                                   const struct naming_habits *habits)
{
    const struct attribution *attribution = named->attribution;
    const struct part *part = named->part;
    if (attribution->from_lms)
        return CERTAINTY_SUBMITTER;
    if (!part || part->likelihood == NOT_A_PERSON || attribution->not_work ||
        language_is_tool_folder(part->name))
        return CERTAINTY_NONE;
    if (habits->is_download || label_is_about_the_class(part->label) ||
        is_test_data(attribution->path) || !is_named_like_the_programs(named, habits))
        return CERTAINTY_IF_ROSTER;
    enum certainty certainty = attribution->program ? CERTAINTY_SUBMITTER : CERTAINTY_UNLESS_ROSTER;
    if (part != path_last_part(named->parsed))
        return certainty;
    if (part->likelihood != LIKELY_A_PERSON)
        return CERTAINTY_IF_ROSTER;
    if (attribution->program || attribution->folder || found_is_archive(part->name))
        return certainty;
    if ((habits->levels_in_file_names & level_bit(named)) && !is_data_file(part->name))
        return certainty;
    return CERTAINTY_IF_ROSTER;
}

static struct naming_habits find_habits(const struct named_path *paths, size_t count)
{
    struct naming_habits habits = {0};
    size_t from_lms = 0;
    for (size_t n = 0; n < count; n++) {
        const struct named_path *named = &paths[n];
        const struct part *part = named->part;
        from_lms += named->attribution->from_lms;
        if (!named->attribution->program || !part)
            continue;
        habits.levels |= level_bit(named);
        if (part == path_last_part(named->parsed) && part->likelihood == LIKELY_A_PERSON)
            habits.levels_in_file_names |= level_bit(named);
        habits.some_are_numbers |= is_number(part->label);
        habits.some_have_no_digit |= !strpbrk(part->label, DIGITS);
    }
    habits.is_download = 2 * from_lms > count;
    return habits;
}

void certainty_set(const struct named_path *paths, size_t count)
{
    const struct naming_habits habits = find_habits(paths, count);
    for (size_t i = 0; i < count; i++)
        paths[i].attribution->certainty = certainty_of(&paths[i], &habits);
}
