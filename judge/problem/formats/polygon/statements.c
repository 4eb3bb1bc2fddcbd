/* Titles, statements in TeX and PDF, and what they show of the samples. */
#include "problem/formats/polygon/package.h"

#include "base/files/file.h"

#include <fnmatch.h>
#include <string.h>

enum { MAX_LANGUAGES = 100 };

// clang-format off
static const struct {
    const char *name, *code;
} languages[] = {
    {"afrikaans", "af"}, {"albanian", "sq"}, {"arabic", "ar"}, {"armenian", "hy"},
    {"azerbaijani", "az"}, {"belarusian", "be"}, {"bengali", "bn"}, {"bosnian", "bs"},
    {"bulgarian", "bg"}, {"catalan", "ca"}, {"chinese", "zh"}, {"croatian", "hr"}, {"czech", "cs"},
    {"danish", "da"}, {"dutch", "nl"}, {"english", "en"}, {"estonian", "et"}, {"filipino", "fil"},
    {"finnish", "fi"}, {"french", "fr"}, {"georgian", "ka"}, {"german", "de"}, {"greek", "el"},
    {"hebrew", "he"}, {"hindi", "hi"}, {"hungarian", "hu"}, {"icelandic", "is"},
    {"indonesian", "id"}, {"irish", "ga"}, {"italian", "it"}, {"japanese", "ja"}, {"kazakh", "kk"},
    {"korean", "ko"}, {"kyrgyz", "ky"}, {"latvian", "lv"}, {"lithuanian", "lt"},
    {"macedonian", "mk"}, {"malay", "ms"}, {"mongolian", "mn"}, {"norwegian", "no"},
    {"persian", "fa"}, {"polish", "pl"}, {"portuguese", "pt"}, {"romanian", "ro"},
    {"russian", "ru"}, {"serbian", "sr"}, {"slovak", "sk"}, {"slovene", "sl"}, {"slovenian", "sl"},
    {"spanish", "es"}, {"swedish", "sv"}, {"tajik", "tg"}, {"thai", "th"}, {"turkish", "tr"},
    {"turkmen", "tk"}, {"ukrainian", "uk"}, {"urdu", "ur"}, {"uzbek", "uz"}, {"vietnamese", "vi"},
};
// clang-format on

/* In the order of a statement. The tutorial lies beside them, and is not for readers. */
static const struct {
    const char *file, *heading;
} sections[] = {
    {"legend.tex", ""},
    {"input.tex", "\\InputFile\n"},
    {"output.tex", "\\OutputFile\n"},
    {"interaction.tex", "\\Interaction\n"},
    {"scoring.tex", "\\Scoring\n"},
    {"notes.tex", "\\Note\n"},
};

/* The statement in the node's language. NULL, with a warning, if that is unknown. */
static struct statement *statement_of(struct polygon_package *package, const struct xml_node *node)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (xml_attribute_is(node, "language", languages[i].name))
            return loader_statement(package->problem, languages[i].code);
    const char *name = xml_attribute(node, "language");
    polygon_warn(package, node, "this <%s> is not used: the language \"%.40s\" is unknown",
                 node->name, name ? name : "");
    return NULL;
}

static void read_file(struct problem *problem, const char *language, const char *path)
{
    struct error err;
    if (!loader_read_statement(problem, language, path, &err))
        problem_warn(problem, "%s, so it is not shown", err.message);
}

static void join_sections(struct polygon_package *package, const struct xml_node *name,
                          struct statement *statement)
{
    AUTO_BUFFER struct buffer tex = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        AUTO_FREE char *file = xasprintf("statement-sections/%s/%s",
                                         xml_attribute(name, "language"), sections[i].file);
        const char *path = polygon_find(package, file);
        statement->tex = NULL;
        if (path)
            read_file(package->problem, statement->language, path);
        if (statement->tex)
            buffer_printf(&tex, "%s%s\n\n", sections[i].heading, statement->tex);
    }
    statement->tex = arena_strdup(&package->problem->arena, tex.data);
}

/* A page of HTML could run script, so it is never shown. Polygon makes it from the TeX. */
static void read_listed(struct polygon_package *package, const struct xml_node *node)
{
    const char *name = xml_attribute(node, "path"), *path = polygon_find(package, name);
    const char *extension = name ? path_extension(name) : "";
    if (strcasecmp(extension, ".tex") != 0 && strcasecmp(extension, ".pdf") != 0)
        return;
    const struct statement *statement = statement_of(package, node);
    if (statement && path)
        read_file(package->problem, statement->language, path);
}

/* The inputs example.01, example.02 and so on, which lie beside the statement. */
static void list_examples(const struct statement *statement, struct strlist *paths)
{
    AUTO_FREE char *dir = statement->path ? path_dirname(statement->path) : NULL;
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored;
    if (dir)
        dir_list(dir, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (fnmatch("example.+([0-9])", names.items[i], FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            strlist_addf(paths, "%s/%s", dir, names.items[i]);
}

/* The file with this path and suffix, if it is the package's own. */
static const char *example_file(struct polygon_package *package, const char *path,
                                const char *suffix)
{
    AUTO_FREE char *name = xasprintf("%s%s", path + strlen(package->problem->dir), suffix);
    return polygon_find(package, name);
}

/* An interactive problem's samples are dialogues, and not the files that its interactor reads. */
static void show_dialogues(struct polygon_package *package, struct statement *statement)
{
    struct problem *problem = package->problem;
    AUTO_STRLIST struct strlist examples = {0};
    AUTO_BUFFER struct buffer shown = {0};
    struct error ignored;
    list_examples(statement, &examples);
    for (size_t i = 0; i < examples.count; i++) {
        const char *input = example_file(package, examples.items[i], "");
        const char *output = example_file(package, examples.items[i], ".a");
        if (input && output && loader_show_file(problem, "Sample input", input, &shown, &ignored))
            loader_show_file(problem, "Sample output", output, &shown, &ignored);
    }
    statement->appendix = arena_strdup(&problem->arena, shown.data);
}

/* A standard package stores no answers, and a setter may choose what a sample shows. */
static void show_samples(struct polygon_package *package, const struct statement *statement)
{
    struct problem *problem = package->problem;
    AUTO_STRLIST struct strlist examples = {0};
    size_t sample_count = 0, next = 0;
    list_examples(statement, &examples);
    for (size_t i = 0; i < problem->test_count; i++)
        sample_count += problem->tests[i].sample;
    for (size_t i = 0; sample_count == examples.count && next < examples.count; i++) {
        struct test_case *test = &problem->tests[i];
        if (!test->sample)
            continue;
        test->shown_input_path = example_file(package, examples.items[next], "");
        test->shown_answer_path = example_file(package, examples.items[next++], ".a");
    }
}

bool polygon_read_statements(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const struct xml_node *list = xml_child(package->root, "statements");
    size_t count = 0;
    XML_EACH (node, list, "statement")
        read_listed(package, node);
    XML_EACH (name, xml_child(package->root, "names"), "name") {
        if (++count > MAX_LANGUAGES)
            return xml_fail(name, err, "a package may have at most %d names", MAX_LANGUAGES);
        struct statement *statement = statement_of(package, name);
        if (!statement)
            continue;
        statement->title = xml_attribute(name, "value");
        if (!statement->tex)
            join_sections(package, name, statement);
        if (xml_child(list, "statement") && !statement->tex && !statement->pdf_path)
            polygon_warn(package, name,
                         "there is no statement in TeX or PDF in this language, and "
                         "one in HTML is not shown");
    }
    const struct statement *usual = problem_statement(problem, "en");
    if (usual && usual->title)
        problem->title = usual->title;
    for (size_t i = 0; problem->interactor.path && i < problem->statement_count; i++)
        show_dialogues(package, &problem->statements[i]);
    for (size_t i = 0; problem->interactor.path && i < problem->test_count; i++)
        problem->tests[i].sample = false; /* or feedback would give away its secret */
    if (usual)
        show_samples(package, usual);
    return true;
}
