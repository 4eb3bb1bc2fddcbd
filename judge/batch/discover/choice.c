#include "batch/discover/choice.h"

#include "base/files/file.h"
#include "batch/discover/companions.h"

#include <string.h>
#include <sys/param.h>

/* Finding companions reads every file and compares every pair, so it is for small hand-ins. */
enum { MAX_LINKED_FILES = 64 };

struct hand_in {
    struct candidate *files;
    size_t count;
    uint64_t needs[MAX_LINKED_FILES]; /* for each file, a bit for each of its companions */
};

/* Beside a source, an executable is its product and a script its way to be built. */
enum file_rank { RANK_BY_PRODUCT, RANK_SCRIPT, RANK_EXECUTABLE, RANK_SOURCE };

static enum file_rank rank_of(const struct candidate *candidate)
{
    static const char *const by_products[] = {".o", ".class", ".exe", NULL};
    const struct found_file *file = candidate->file;
    if (found_is_executable(file))
        return vector_contains(by_products, path_extension(file->path)) ? RANK_BY_PRODUCT
                                                                        : RANK_EXECUTABLE;
    return strcmp(file->language->id, LANGUAGE_SCRIPT) == 0 ? RANK_SCRIPT : RANK_SOURCE;
}

static bool is_test(const struct candidate *candidate)
{
    return strncasecmp(candidate->reading->file_name, "test", strlen("test")) == 0;
}

static bool share_a_folder(const struct candidate *a, const struct candidate *b)
{
    size_t length = (size_t)(path_basename(a->file->path) - a->file->path);
    return path_basename(b->file->path) == b->file->path + length &&
           memcmp(a->file->path, b->file->path, length) == 0;
}

/* Canvas calls a second upload of util.h "util-1.h". */
static const char *name_to_build(const struct reading *reading, struct arena *arena)
{
    const char *name = reading->file_name, *extension = path_extension(name);
    const char *dash = strrchr(name, '-');
    if (!reading->vouched || !dash || dash == name ||
        dash + 1 + strspn(dash + 1, "0123456789") != extension)
        return arena_strdup(arena, name);
    return arena_printf(arena, "%.*s%s", (int)(dash - name), name, extension);
}

static void find_companions(struct hand_in *hand_in, const struct inventory *inventory)
{
    AUTO_ARENA struct arena names = {0};
    struct buffer contents[MAX_LINKED_FILES] = {0};
    struct named_text texts[MAX_LINKED_FILES];
    for (size_t i = 0; i < hand_in->count; i++) {
        const struct candidate *candidate = &hand_in->files[i];
        struct error ignored; /* told when the file is read again, if it is graded */
        if (!found_is_executable(candidate->file) && candidate->file->span.size <= 256 * KIB)
            inventory_read(inventory, candidate->file, &contents[i], &ignored);
        texts[i] = (struct named_text){name_to_build(candidate->reading, &names),
                                       buffer_text(&contents[i])};
    }
    for (size_t i = 0; i < hand_in->count; i++)
        for (size_t k = 0; k < hand_in->count; k++)
            if (i != k && share_a_folder(&hand_in->files[i], &hand_in->files[k]) &&
                is_companion(&texts[i], &texts[k]))
                hand_in->needs[i] |= UINT64_C(1) << k;
    for (size_t i = 0; i < hand_in->count; i++)
        buffer_free(&contents[i]);
}

static bool is_linked(const struct hand_in *hand_in)
{
    return hand_in->count > 1 && hand_in->count <= MAX_LINKED_FILES;
}

static bool serves_a_rival(const struct hand_in *hand_in, size_t index)
{
    for (size_t i = 0; is_linked(hand_in) && i < hand_in->count; i++) {
        const struct candidate *user = &hand_in->files[i];
        if ((hand_in->needs[i] >> index & 1) && user->file->language && !is_test(user) &&
            user->problem == hand_in->files[index].problem)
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
        {!serves_a_rival(hand_in, first), !serves_a_rival(hand_in, second),
         "it is the main program"},
        {a->reading->match, b->reading->match, "its name is closer to the problem's"},
        {rank_of(a), rank_of(b), "it is the source"},
        {!is_test(a), !is_test(b), "this one is named as a test"},
        {-depth_of(a->file->path), -depth_of(b->file->path), "it is nearer the top"},
        {strncasecmp(a->reading->file_name, "main.", strlen("main.")) == 0,
         strncasecmp(b->reading->file_name, "main.", strlen("main.")) == 0, "it is named main"},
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
        (struct picked_file){candidate->file, name_to_build(candidate->reading, &plan->arena)};
    if (!is_linked(hand_in))
        return;
    *added |= UINT64_C(1) << index;
    for (size_t i = 0; i < hand_in->count; i++)
        if ((hand_in->needs[index] & ~*added) >> i & 1)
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
        find_companions(&hand_in, inventory);
    int last = -1;
    for (size_t i = 0; i < count; i++)
        last = candidates[i].problem > last ? candidates[i].problem : last;
    for (int problem = 0; problem <= last; problem++)
        choose_for(plan, inventory, &hand_in, problem);
}
