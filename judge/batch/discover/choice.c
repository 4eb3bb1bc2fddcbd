#include "batch/discover/choice.h"

#include "base/files/file.h"
#include "language/source/uses.h"

#include <string.h>
#include <sys/param.h>

/* Finding which files use which compares every pair, so it is done for at most so many files, and
 * looks into none that is larger than this. */
enum { MAX_LINKED_FILES = 64, MAX_LINKED_BYTES = 256 * KIB };

struct hand_in {
    struct candidate *files;
    size_t count;
    struct file_uses uses; /* among the files, if is_linked() */
};

/* A source ranks highest: an executable beside it was probably built from it, by a script there. */
enum file_rank { RANK_BY_PRODUCT, RANK_SCRIPT, RANK_EXECUTABLE, RANK_SOURCE };

static enum file_rank rank_of(const struct candidate *candidate)
{
    const struct found_file *file = candidate->file;
    if (found_is_executable(file))
        return language_is_by_product(file->path) ? RANK_BY_PRODUCT : RANK_EXECUTABLE;
    return language_is_script(file->language) ? RANK_SCRIPT : RANK_SOURCE;
}

static bool is_test(const struct candidate *candidate)
{
    return strncasecmp(candidate->attribution->file_name, "test", strlen("test")) == 0;
}

/* The name that the submitter gave a file. Canvas renames a second upload of util.h to util-1.h. */
static const char *name_to_build(const struct attribution *attribution, struct arena *arena)
{
    const char *name = attribution->file_name, *extension = path_extension(name);
    const char *dash = strrchr(name, '-');
    bool numbered = dash && dash > name && dash + 1 + strspn(dash + 1, "0123456789") == extension;
    if (!attribution->from_lms || !numbered)
        return arena_strdup(arena, name);
    return arena_printf(arena, "%.*s%s", (int)(dash - name), name, extension);
}

static void find_uses(struct hand_in *hand_in, const struct inventory *inventory)
{
    AUTO_ARENA struct arena arena = {0};
    struct source_file files[MAX_LINKED_FILES] = {0};
    for (size_t i = 0; i < hand_in->count; i++) {
        const struct candidate *candidate = &hand_in->files[i];
        const char *path = candidate->file->path;
        AUTO_BUFFER struct buffer text = {0};
        struct error ignored; /* reported when the file is read again, if it is graded */
        if (!found_is_executable(candidate->file) && candidate->file->span.size <= MAX_LINKED_BYTES)
            inventory_read(inventory, candidate->file, &text, &ignored);
        int folder_length = (int)(path_basename(path) - path);
        files[i] = (struct source_file){
            .name = arena_printf(&arena, "%.*s%s", folder_length, path,
                                 name_to_build(candidate->attribution, &arena)),
            .data = arena_memdup(&arena, buffer_text(&text), text.size),
            .size = text.size,
        };
    }
    hand_in->uses = file_uses_find(files, hand_in->count);
}

static bool is_linked(const struct hand_in *hand_in)
{
    return hand_in->count > 1 && hand_in->count <= MAX_LINKED_FILES;
}

static bool is_used_by_a_rival(const struct hand_in *hand_in, size_t index)
{
    for (size_t i = 0; is_linked(hand_in) && i < hand_in->count; i++) {
        const struct candidate *user = &hand_in->files[i];
        bool is_rival = user->file->language && user->problem == hand_in->files[index].problem;
        if (is_rival && !is_test(user) && file_uses(&hand_in->uses, i, index))
            return true;
    }
    return false;
}

static int64_t depth_of(const char *path)
{
    int64_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

/* Why the first file is preferred to the second, or NULL. Of two equals, neither is. */
static const char *advantage(const struct hand_in *hand_in, size_t first, size_t second)
{
    const struct candidate *a = &hand_in->files[first], *b = &hand_in->files[second];
    const struct {
        int64_t a, b;
        const char *why;
    } merits[] = {
        {MIN(rank_of(a), RANK_EXECUTABLE), MIN(rank_of(b), RANK_EXECUTABLE),
         "this one is a script or a compiler's by-product"},
        {!is_used_by_a_rival(hand_in, first), !is_used_by_a_rival(hand_in, second),
         "it is the main program"},
        {a->attribution->match, b->attribution->match, "its name is closer to the problem's"},
        {rank_of(a), rank_of(b), "it is the source"},
        {!is_test(a), !is_test(b), "this one is named as a test"},
        {-depth_of(a->file->path), -depth_of(b->file->path), "it is nearer the top"},
        {strncasecmp(a->attribution->file_name, "main.", strlen("main.")) == 0,
         strncasecmp(b->attribution->file_name, "main.", strlen("main.")) == 0, "it is named main"},
        {a->file->modified, b->file->modified, "it is newer"},
    };
    for (size_t i = 0; i < COUNT_OF(merits); i++)
        if (merits[i].a != merits[i].b)
            return merits[i].a > merits[i].b ? merits[i].why : NULL;
    return NULL;
}

static void add_file(struct plan *plan, struct hand_in *hand_in, size_t index, uint64_t *added)
{
    struct pick *pick = &plan->picks[plan->pick_count - 1];
    struct candidate *candidate = &hand_in->files[index];
    candidate->used = true;
    candidate->file->reason = NULL;
    *ARENA_PUSH(&plan->arena, pick->files, pick->file_count) =
        (struct picked_file){candidate->file, name_to_build(candidate->attribution, &plan->arena)};
    if (!is_linked(hand_in))
        return;
    *added |= UINT64_C(1) << index;
    for (size_t i = 0; i < hand_in->count; i++)
        if (file_uses(&hand_in->uses, index, i) && !(*added >> i & 1))
            add_file(plan, hand_in, i, added);
}

static bool competes(const struct candidate *candidate, int problem)
{
    return candidate->file->language && candidate->problem == problem;
}

static void choose_for(struct plan *plan, struct inventory *inventory, struct hand_in *hand_in,
                       int problem)
{
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < hand_in->count; i++)
        if (competes(&hand_in->files[i], problem) &&
            (best == SIZE_MAX || advantage(hand_in, i, best)))
            best = i;
    if (best == SIZE_MAX)
        return;
    *ARENA_PUSH(&plan->arena, plan->picks, plan->pick_count) =
        (struct pick){.submitter = plan->submitter_count - 1, .problem = (size_t)problem};
    add_file(plan, hand_in, best, &(uint64_t){0});
    for (size_t i = 0; i < hand_in->count; i++) {
        const struct candidate *rival = &hand_in->files[i];
        if (!competes(rival, problem) || rival->used)
            continue;
        const char *why = advantage(hand_in, best, i);
        rival->file->reason =
            arena_printf(&inventory->arena, "%s was taken instead: %s",
                         hand_in->files[best].file->path, why ? why : "it comes first by name");
        plan->rival_count += rank_of(rival) == rank_of(&hand_in->files[best]);
    }
}

void choose_picks(struct plan *plan, struct inventory *inventory, struct candidate *candidates,
                  size_t count)
{
    struct hand_in hand_in = {candidates, count};
    if (is_linked(&hand_in))
        find_uses(&hand_in, inventory);
    int last = -1;
    for (size_t i = 0; i < count; i++)
        last = MAX(last, candidates[i].problem);
    for (int problem = 0; problem <= last; problem++)
        choose_for(plan, inventory, &hand_in, problem);
    file_uses_free(&hand_in.uses);
}
