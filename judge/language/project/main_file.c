#include "language/project/main_file.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/project/file_kind.h"
#include "language/source/executable.h"
#include "language/table/recipe.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { MAX_MAKEFILE_BYTES = 64 * KIB }; /* searched for each file's name */

/* In the order in which they count. */
enum merit {
    MERIT_NOT_STRAY,
    MERIT_ENTRY,
    MERIT_KIND,
    MERIT_NOT_OUTPUT,
    MERIT_NOT_UNIT_TEST,
    MERIT_OWN,
    MERIT_NOT_A_MODULE,
    MERIT_NOT_OLD,
    MERIT_NAME,
    MERIT_SOURCE,
    MERIT_NOT_NAMED_TEST,
    MERIT_EXTENSION,
    MERIT_IN_MAKEFILE,
    MERIT_LIKELY,
    MERIT_DEPTH,
    MERIT_USUAL_NAME,
    MERIT_READS,
    MERIT_NOT_USED,
    MERIT_NOT_CONVERTED,
    MERIT_TIME,
    MERIT_COUNT,
};

/* What the loser is told. */
static const char *const reasons[MERIT_COUNT] = {
    [MERIT_NOT_STRAY] = "its language goes before this one's",
    [MERIT_ENTRY] = "this one has no entry point",
    [MERIT_KIND] = "this one is a script or a compiler's by-product",
    [MERIT_NOT_OUTPUT] = "this one lies in a folder of build output",
    [MERIT_NOT_UNIT_TEST] = "this one is a test",
    [MERIT_OWN] = "this one is a starter file, or one that most of the class has",
    [MERIT_NOT_A_MODULE] = "it is the main program",
    [MERIT_NOT_OLD] = "this one lies in a folder of old copies",
    [MERIT_NAME] = "its name is closer to the problem's",
    [MERIT_SOURCE] = "it is the source",
    [MERIT_NOT_NAMED_TEST] = "this one is named as a test",
    [MERIT_EXTENSION] = "it has the extension of a source",
    [MERIT_IN_MAKEFILE] = "the Makefile names it",
    [MERIT_LIKELY] = "this one reads no input",
    [MERIT_DEPTH] = "it is nearer the top",
    [MERIT_USUAL_NAME] = "it is named main",
    [MERIT_READS] = "this one reads no input",
    [MERIT_NOT_USED] = "it is the main program",
    [MERIT_NOT_CONVERTED] = "this one is a notebook or a copy as text",
    [MERIT_TIME] = "it is newer",
};

struct merits {
    int64_t of[MERIT_COUNT];
};

/* What the merits of each file depend on, among all the files. */
struct contest {
    const struct tree *tree;
    bool *has_function;               /* by file: the one that the problem calls */
    bool *starts;                     /* by file: it has that, or an entry point */
    bool *stray;                      /* by file: see is_stray */
    bool *yields;                     /* by file: see yields_to_own */
    const struct tree_file *makefile; /* the one nearest the top, or NULL */
    bool has_main_source;             /* such as main.c */
    bool current_program_reads;       /* one that is not in a folder of old copies */
    bool program_reads, own_program_reads;
    bool own_solution_reads; /* one of those is named as solutions usually are */
    int own_name_match;      /* the best among the submitter's own programs that read input */
};

enum program_kind { PROGRAM_BY_PRODUCT, PROGRAM_SCRIPT, PROGRAM_PROPER };

static enum program_kind kind_of(const struct contest *contest, const struct tree_file *file)
{
    if (file->language->recipe->project.shell)
        return PROGRAM_SCRIPT;
    if (!language_is_binary(file->language))
        return PROGRAM_PROPER;
    /* These may be older than the source that they were built from, or for another machine. */
    bool left_by_a_build = contest->makefile || contest->has_main_source || file->build_output;
    if (left_by_a_build || !file->has_entry || executable_objection(&file->content))
        return PROGRAM_BY_PRODUCT;
    return PROGRAM_PROPER;
}

/* Students call a program SumTest.java too, and may keep its tests in it, but that reads input. */
static bool is_test(const struct tree_file *file)
{
    if (file->reads_input)
        return false;
    if (file->named_as_test)
        return true;
    return file->unit_test && !(file->uses_reader && file->name_match > 0);
}

static bool uses_own_file(const struct tree *tree, size_t user)
{
    for (size_t i = 0; tree->uses.pairs && i < tree->count; i++)
        if (tree->files[i].origin == ORIGIN_OWN && file_uses(&tree->uses, user, i))
            return true;
    return false;
}

/* A file that was given out yields to the submitter's own, unless it is the one that reads the
 * input and it calls their code. A file that is merely shared may also be the right program, which
 * a whole class wrote alike: so it stays if only it reads input, or only it is named as the
 * solution would be. */
static bool yields_to_own(const struct contest *contest, size_t index)
{
    const struct tree_file *file = &contest->tree->files[index];
    if (file->origin == ORIGIN_OWN)
        return false;
    if (!file->uses_reader && !contest->has_function[index])
        return true;
    if (uses_own_file(contest->tree, index))
        return contest->own_program_reads;
    if (file->origin == ORIGIN_STARTER || contest->own_solution_reads)
        return true;
    return contest->own_program_reads && file->name_match <= contest->own_name_match;
}

/* Whether the Makefile has the file's stem as a word, as in main.c or main.o. */
static bool is_in_makefile(const struct contest *contest, const struct tree_file *file)
{
    if (!contest->makefile || !file->language->recipe->project.make_script)
        return false;
    AUTO_FREE char *stem = path_stem(file->content.name);
    const struct source_file *text = &contest->makefile->content;
    const char *end = text->data + MIN(text->size, MAX_MAKEFILE_BYTES);
    size_t length = strlen(stem);
    for (const char *at = text->data; length > 0 && (at = memmem(at, end - at, stem, length)); at++)
        if ((at == text->data || strchr(" \t\n/:=", at[-1])) && strchr(" .\r\n:", at[length]))
            return true;
    return false;
}

/* 0 for a name that main files do not usually have; higher for one earlier in the row's list. */
static int64_t usual_name_rank(const struct tree_file *file)
{
    const char *const *names = file->language->recipe->mains;
    AUTO_FREE char *stem = path_stem(file->content.name);
    int64_t rank = 0;
    bool after_main = false;
    for (; names && *names; names++) {
        after_main |= strcasecmp(*names, "main") == 0;
        if (rank == 0 && strcasecmp(*names, stem) == 0)
            rank = after_main ? 1 : 3;
    }
    return strcasecmp(stem, "main") == 0 ? 2 : rank;
}

static bool is_named_as_solution(const struct tree_file *file)
{
    AUTO_FREE char *stem = path_stem(file->content.name);
    return usual_name_rank(file) > 0 || strcasecmp(stem, "solution") == 0;
}

/* As when the answer to the next exercise imports the answer to this one. */
static bool is_only_borrowed_from(const struct tree_file *file, const struct tree_file *user)
{
    return file->has_entry && file->reads_input && file->name_match > user->name_match &&
           usual_name_rank(user) == 0;
}

static bool is_used_by_a_rival(const struct contest *contest, size_t index)
{
    const struct tree *tree = contest->tree;
    for (size_t i = 0; tree->uses.pairs && i < tree->count; i++) {
        const struct tree_file *user = &tree->files[i];
        if (!file_uses(&tree->uses, i, index) || !user->competes || !contest->starts[i])
            continue;
        if (is_test(user) || is_only_borrowed_from(&tree->files[index], user))
            continue;
        if (!contest->yields[i])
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

/* Where no entry point is declared, one can be missed: `const rl = input.on("line", ...)`. So a
 * file that alone reads input and is named after the problem is taken to have one. */
static bool may_hide_entry(const struct contest *contest, const struct tree_file *file)
{
    return file->language->recipe->project.declarations && file->reads_input &&
           file->name_match > 0 && !contest->program_reads;
}

static struct merits merits_of(const struct contest *contest, size_t index)
{
    const struct tree_file *file = &contest->tree->files[index];
    const struct language *language = file->language;
    bool used = is_used_by_a_rival(contest, index);
    /* A class with a main method is a program whoever else uses it. */
    bool declares_entry = file->has_entry && language->recipe->project.entry;
    enum program_kind kind = kind_of(contest, file);
    bool starts = contest->starts[index] || may_hide_entry(contest, file);
    /* Where there is input, a main file that reads none is likely an IDE's "Hello world". */
    bool need_not_read = !contest->tree->input_given || contest->has_function[index];
    bool named_as_main = need_not_read && usual_name_rank(file) > 0;
    return (struct merits){{
        [MERIT_NOT_STRAY] = !contest->stray[index],
        [MERIT_ENTRY] = starts && kind != PROGRAM_BY_PRODUCT,
        [MERIT_KIND] = kind,
        [MERIT_NOT_OUTPUT] = !file->build_output,
        [MERIT_NOT_UNIT_TEST] = !is_test(file),
        [MERIT_OWN] = !contest->yields[index],
        [MERIT_NOT_A_MODULE] = !used || declares_entry,
        [MERIT_NOT_OLD] = !file->in_old_folder || !contest->current_program_reads,
        [MERIT_NAME] = file->name_match,
        [MERIT_SOURCE] = !language_is_binary(language),
        [MERIT_NOT_NAMED_TEST] = !file->named_as_test,
        [MERIT_EXTENSION] = recipe_takes(language, file->content.name),
        [MERIT_IN_MAKEFILE] = is_in_makefile(contest, file),
        [MERIT_LIKELY] = file->uses_reader || named_as_main,
        [MERIT_DEPTH] = -depth_of(file->content.name),
        [MERIT_USUAL_NAME] = usual_name_rank(file),
        [MERIT_READS] = file->uses_reader,
        [MERIT_NOT_USED] = !used,
        [MERIT_NOT_CONVERTED] = !file->converted,
        [MERIT_TIME] = file->content.modified,
    }};
}

/* MERIT_COUNT if they are equal in all. */
static enum merit first_difference(const struct merits *a, const struct merits *b)
{
    enum merit merit = 0;
    while (merit < MERIT_COUNT && a->of[merit] == b->of[merit])
        merit++;
    return merit;
}

/* What is handed in besides the files of secondary languages. */
struct core_files {
    bool any, one_starts, executable;
    bool script_reads; /* a shell script does, which may be the program too */
    /* Of the sources that are programs and read input, where there is any: */
    bool source_reads;
    bool own_source_reads; /* one is the submitter's own, and not an old copy or named as a test */
    bool solution_reads;   /* one is named after the problem, or as solutions usually are */
};

static void add_core_reader(struct core_files *core, const struct tree_file *file)
{
    core->source_reads = true;
    if (file->in_old_folder)
        return;
    core->own_source_reads |= file->origin == ORIGIN_OWN && !file->named_as_test;
    core->solution_reads |= file->name_match > 0 || is_named_as_solution(file);
}

static struct core_files find_core_files(const struct tree *tree, const struct signature *signature)
{
    struct core_files core = {0};
    for (const struct tree_file *file = tree->files; file < tree->files + tree->count; file++) {
        if (!file->competes || file->origin == ORIGIN_STARTER)
            continue;
        const struct recipe *recipe = file->language->recipe;
        core.script_reads |= recipe->project.shell && file->uses_reader && tree->input_given;
        if (recipe->secondary)
            continue;
        if (language_is_binary(file->language)) {
            core.executable |= file->has_entry && !executable_objection(&file->content);
            continue;
        }
        core.any = true;
        if (language_is_script(file->language) || is_test(file))
            continue;
        core.one_starts |= file->has_entry;
        bool reads = file->uses_reader || !tree->input_given;
        if ((file->has_entry && reads) || tree_file_has_function(file, signature))
            add_core_reader(&core, file);
    }
    return core;
}

/* Whether the file is plainly more of a solution than any program in a core language. */
static bool stands_out(const struct tree_file *file, const struct core_files *core)
{
    if (core->solution_reads || file->origin != ORIGIN_OWN || file->language->recipe->project.shell)
        return false;
    return file->has_problem_name || !core->own_source_reads;
}

/* A project in a core language may hold a plot.r or a check.rb. Such a file is taken for the
 * program only if it reads input, and either none in a core language does or it stands out. */
static bool is_stray(const struct tree *tree, const struct tree_file *file,
                     const struct core_files *core, const struct signature *signature)
{
    const struct recipe *recipe = file->language->recipe;
    struct error ignored;
    bool reads = file->uses_reader || tree_file_has_function(file, signature);
    /* Whoever cannot have the source built hands in its executable. */
    if (core->executable && !language_toolchain(file->language, &ignored))
        return true;
    bool need_not_read =
        !tree->input_given && (file->has_problem_name || is_named_as_solution(file));
    if (core->source_reads)
        return !stands_out(file, core) || !(reads || need_not_read);
    if (reads)
        return false;
    if (recipe->project.entry && file->has_entry)
        return core->one_starts;
    return core->any || core->executable || core->script_reads;
}

static void mark_strays(struct contest *contest, const struct signature *signature)
{
    const struct tree *tree = contest->tree;
    bool any_secondary = false;
    for (size_t i = 0; i < tree->count; i++)
        any_secondary |= tree->files[i].competes && tree->files[i].language->recipe->secondary;
    if (!any_secondary)
        return;
    const struct core_files core = find_core_files(tree, signature);
    for (size_t i = 0; i < tree->count; i++) {
        const struct tree_file *file = &tree->files[i];
        if (file->competes && file->language->recipe->secondary)
            contest->stray[i] = is_stray(tree, file, &core, signature);
    }
}

static struct contest open_contest(struct tree *tree, const struct signature *signature)
{
    struct contest contest = {tree, arena_calloc(&tree->arena, tree->count, sizeof(bool)),
                              arena_calloc(&tree->arena, tree->count, sizeof(bool)),
                              arena_calloc(&tree->arena, tree->count, sizeof(bool)),
                              arena_calloc(&tree->arena, tree->count, sizeof(bool))};
    mark_strays(&contest, signature);
    for (size_t i = 0; i < tree->count; i++) {
        const struct tree_file *file = &tree->files[i];
        if (file_kind_is_makefile(file->content.name) &&
            (!contest.makefile ||
             depth_of(file->content.name) < depth_of(contest.makefile->content.name)))
            contest.makefile = file;
        if (!file->competes || contest.stray[i])
            continue;
        bool has_function = tree_file_has_function(file, signature);
        contest.has_function[i] = has_function;
        contest.starts[i] = file->has_entry || has_function;
        contest.program_reads |= has_function || (file->has_entry && file->uses_reader);
        if (file->uses_reader && file->origin == ORIGIN_OWN && usual_name_rank(file) > 0)
            contest.has_main_source |= !language_is_binary(file->language);
        if (!contest.starts[i] || file->origin != ORIGIN_OWN || is_test(file) ||
            kind_of(&contest, file) != PROGRAM_PROPER)
            continue;
        if (file->uses_reader || has_function) {
            contest.own_program_reads = true;
            contest.own_solution_reads |= is_named_as_solution(file) && !file->in_old_folder;
            contest.current_program_reads |= !file->in_old_folder;
            contest.own_name_match = MAX(contest.own_name_match, file->name_match);
        }
    }
    for (size_t i = 0; i < tree->count; i++)
        contest.yields[i] = yields_to_own(&contest, i);
    return contest;
}

static bool goes_first(const struct tree *tree, const struct merits *merits, size_t a, size_t b)
{
    enum merit merit = first_difference(&merits[a], &merits[b]);
    if (merit < MERIT_COUNT)
        return merits[a].of[merit] > merits[b].of[merit];
    return text_natural_compare(tree->files[a].content.name, tree->files[b].content.name) < 0;
}

/* Whether the file that lost by that merit may well be the program. */
static bool is_guess(enum merit merit, const struct tree_file *taken, const struct tree_file *loser)
{
    if (merit > MERIT_IN_MAKEFILE)
        return true;
    if (merit == MERIT_NOT_STRAY)
        return loser->has_entry && loser->uses_reader && !loser->language->recipe->project.shell;
    if (merit == MERIT_KIND)
        return taken->language->recipe->secondary && language_is_script(loser->language) &&
               !loser->named_as_test;
    if (merit == MERIT_OWN)
        return loser->origin == ORIGIN_SHARED;
    if (merit == MERIT_NOT_A_MODULE || merit == MERIT_NOT_OLD)
        return loser->reads_input && loser->name_match > taken->name_match;
    if (merit != MERIT_NAME || !loser->uses_reader || loser->named_as_old)
        return false;
    if (taken->origin == ORIGIN_SHARED && loser->origin == ORIGIN_OWN)
        return true;
    if (taken->language->recipe->secondary && !loser->language->recipe->secondary)
        return true;
    return loser->name_match > 0 || taken->named_as_old || language_is_binary(taken->language);
}

struct main_choice main_file_choose(struct tree *tree, const struct signature *signature)
{
    struct contest contest = open_contest(tree, signature);
    AUTO_FREE struct merits *merits = xcalloc(tree->count, sizeof *merits);
    struct main_choice choice = {
        .main = SIZE_MAX,
        .lost_because = arena_calloc(&tree->arena, tree->count, sizeof(const char *)),
        .by_guess = arena_calloc(&tree->arena, tree->count, sizeof(bool)),
    };
    for (size_t i = 0; i < tree->count; i++) {
        if (!tree->files[i].competes)
            continue;
        merits[i] = merits_of(&contest, i);
        if (choice.main == SIZE_MAX || goes_first(tree, merits, i, choice.main))
            choice.main = i;
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (!tree->files[i].competes || i == choice.main)
            continue;
        const struct merits *best = &merits[choice.main];
        enum merit merit = first_difference(best, &merits[i]);
        if (merit == MERIT_ENTRY && merits[i].of[MERIT_KIND] == PROGRAM_BY_PRODUCT)
            merit = MERIT_KIND;
        choice.lost_because[i] = merit < MERIT_COUNT ? reasons[merit] : "it comes first by name";
        choice.by_guess[i] = is_guess(merit, &tree->files[choice.main], &tree->files[i]);
    }
    return choice;
}
