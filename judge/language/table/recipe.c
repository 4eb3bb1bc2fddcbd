/* Each map of a row is described by a table of its fields, from which it is checked and read. */
#include "language/table/recipe.h"

#include "base/asset.h"
#include "base/files/file.h"
#include "base/system/host.h"
#include "language/driver/template.h"
#include "language/table/fields.h"
#include "language/table/versions.h"

#include <regex.h>
#include <string.h>
#include <strings.h>

/* A row while it is read. */
struct row {
    struct language language;
    struct recipe recipe;
};

static bool is_users_template(const struct yaml_node *node)
{
    AUTO_FREE char *path = node->file[0] == '/' ? path_join(host_config_dir(), node->text) : NULL;
    return path && file_is_regular(path);
}

/* A template that the user's table names is looked for in the settings folder first. Otherwise it
 * is a built-in one. */
static const char *load_template(struct recipe_reader *reader, const struct yaml_node *node)
{
    AUTO_FREE char *path = path_join(host_config_dir(), node->text);
    AUTO_FREE char *name = xasprintf("language/%s", node->text);
    const struct asset *asset = asset_find(name);
    if (asset && !is_users_template(node))
        return asset->data;
    AUTO_BUFFER struct buffer raw = {0}, text = {0};
    struct error cause;
    if (!file_read(path, MIB, &raw, &cause)) {
        yaml_format_error(node, reader->err, "%s", cause.message);
        return NULL;
    }
    source_decode(&(struct decoder){0}, "", buffer_text(&raw), raw.size, &text);
    return arena_strdup(reader->arena, buffer_text(&text));
}

static bool read_script(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    const char **text = out;
    if (!yaml_string(node, text, reader->err) || !(*text = load_template(reader, node)))
        return false;
    hash_text(&reader->hash, *text);
    return true;
}

static bool read_scripts(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    struct settings *files = out;
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        if (node->items[i]->kind == YAML_NULL)
            continue;
        const char **text = arena_calloc(reader->arena, 2, sizeof *text);
        if (!read_script(reader, node->items[i], (void *)text))
            return false;
        *ARENA_PUSH(reader->arena, files->items, files->count) =
            (struct setting){node->keys[i]->text, text};
    }
    return true;
}

static bool add_driver_file(struct recipe_reader *reader, const char *name,
                            const struct yaml_node *node, struct driver_recipe *driver)
{
    struct driver_file *file = ARENA_PUSH(reader->arena, driver->files, driver->file_count);
    file->name = name;
    if (!yaml_string(node, &file->origin, reader->err))
        return false;
    if (!(file->text = load_template(reader, node)))
        return false;
    hash_text(&reader->hash, file->text);
    struct error cause;
    if (!template_check(file->text, &cause))
        return yaml_fail(node, reader->err, "%s: %s", file->origin, cause.message);
    return true;
}

static bool read_template(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    const char **text = out;
    struct error cause;
    if (!field_read_text(reader, node, out))
        return false;
    if (*text && !template_check(*text, &cause))
        return yaml_fail(node, reader->err, "%s", cause.message);
    return true;
}

static bool read_appendix(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    return add_driver_file(reader, NULL, node, out);
}

static bool read_prefix(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    struct error cause;
    if (!read_script(reader, node, out))
        return false;
    if (!template_check(*(const char **)out, &cause))
        return yaml_fail(node, reader->err, "%s: %s", node->text, cause.message);
    return true;
}

static bool read_source_has(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    struct settings *variables = out;
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        struct setting *variable = ARENA_PUSH(reader->arena, variables->items, variables->count);
        variable->name = node->keys[i]->text;
        if (!field_read_list(reader, node->items[i], (void *)&variable->words))
            return false;
    }
    return true;
}

/* A row inherits `encoded`, but a template of the user's own reads text unless their table says
 * otherwise. */
static bool has_text_template(const struct yaml_node *function)
{
    const struct yaml_node *encoded = yaml_get(function, "encoded");
    const struct yaml_node *append = yaml_get(function, "append");
    const struct yaml_node *files = yaml_get(function, "files");
    if (!encoded || encoded->file[0] == '/')
        return false;
    bool found = append && is_users_template(append);
    for (size_t i = 0; files && i < files->count; i++)
        found |= is_users_template(files->items[i]);
    return found;
}

static bool read_driver_files(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++)
        if (!add_driver_file(reader, node->keys[i]->text, node->items[i], out))
            return false;
    return true;
}

static bool read_types(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    const char **types = out;
    bool ok = yaml_check_keys(node, value_type_names, reader->err);
    for (int type = 0; ok && type < VALUE_TYPE_COUNT; type++)
        ok = yaml_string(yaml_get(node, value_type_names[type]), &types[type], reader->err);
    return ok;
}

static bool read_fallbacks(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    static const struct recipe_key fields[] = {
        {"when", field_read_list, offsetof(struct fallback, when)},
        {"set", field_read_settings, offsetof(struct fallback, settings)},
        {"note", field_read_text, offsetof(struct fallback, note)},
        {"supersedes", field_read_flag, offsetof(struct fallback, supersedes)},
        {0},
    };
    struct recipe *recipe = out;
    if (node->kind != YAML_LIST || node->count > MAX_FALLBACKS)
        return yaml_fail(node, reader->err, "expected a list of at most %d", MAX_FALLBACKS);
    for (size_t i = 0; i < node->count; i++)
        if (!field_read_map(reader, node->items[i], fields,
                            ARENA_PUSH(reader->arena, recipe->fallbacks, recipe->fallback_count)))
            return false;
    return true;
}

static bool read_memory_reports(struct recipe_reader *reader, const struct yaml_node *node,
                                void *out)
{
    static const struct recipe_key fields[] = {
        {"line", field_read_text, offsetof(struct memory_report, line)},
        {"containing", field_read_text, offsetof(struct memory_report, containing)},
        {"exit", field_read_count, offsetof(struct memory_report, exit_code)},
        {"signal", field_read_count, offsetof(struct memory_report, signal)},
        {0},
    };
    struct recipe *recipe = out;
    if (node->kind != YAML_LIST)
        return yaml_fail(node, reader->err, "expected a list");
    for (size_t i = 0; i < node->count; i++) {
        struct memory_report *report =
            ARENA_PUSH(reader->arena, recipe->memory_reports, recipe->memory_report_count);
        if (!field_read_map(reader, node->items[i], fields, report))
            return false;
        if (!report->line || (!report->exit_code && !report->signal))
            return yaml_fail(node->items[i], reader->err, "needs a line, and an exit or a signal");
    }
    return true;
}

static bool read_habits(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    return habits_parse(node, reader->arena, out, reader->err);
}

/* Only the user's own are compiled here, since the table is read at every start. */
static bool read_expressions(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (!field_read_list(reader, node, out))
        return false;
    for (const char *const *text = *(const char *const **)out; node->file[0] == '/' && *text;
         text++) {
        regex_t expression;
        if (regcomp(&expression, *text, REG_EXTENDED) != 0)
            return yaml_fail(node, reader->err, "\"%s\" is not a regular expression", *text);
        regfree(&expression);
    }
    return true;
}

#define AT(member) offsetof(struct row, member)

static const struct recipe_key time_fields[] = {
    {"factor", field_read_factor, AT(language.time_factor)},
    {"extra", field_read_duration, AT(language.time_extra_ms)},
    {0},
};

static const struct recipe_key memory_fields[] = {
    {"factor", field_read_factor, AT(language.memory_factor)},
    {"extra", field_read_size, AT(language.memory_extra_bytes)},
    {"floor", field_read_size, AT(language.memory_floor_bytes)},
    {"outside_heap", field_read_size, AT(recipe.heap_reserve_bytes)},
    {"exhausted", read_memory_reports, AT(recipe)},
    {0},
};

static const struct recipe_key toolchain_fields[] = {
    {"commands", field_read_list, AT(recipe.toolchain.commands)},
    {"install", field_read_text, AT(recipe.toolchain.install)},
    {"locate", field_read_words, AT(recipe.toolchain.locate)},
    {"locate_after", field_read_text, AT(recipe.toolchain.locate_after)},
    {"locate_append", field_read_text, AT(recipe.toolchain.locate_append)},
    {"selectors", field_read_list, AT(recipe.toolchain.selectors)},
    {"version", field_read_words, AT(recipe.toolchain.version)},
    {"expose", field_read_list, AT(recipe.toolchain.expose)},
    {"runs_on", field_read_text, AT(recipe.toolchain.runs_on)},
    {"files", read_scripts, AT(recipe.toolchain.files)},
    {0},
};

static const struct recipe_key syntax_fields[] = {
    {"comments", field_read_list, AT(recipe.syntax.comments)},
    {"block_comment", field_read_pairs, AT(recipe.syntax.block_comments)},
    {"nested_comments", field_read_pairs, AT(recipe.syntax.nested_comments)},
    {"spaced_comments", field_read_flag, AT(recipe.syntax.spaced_comments)},
    {"long_quotes", field_read_list, AT(recipe.syntax.long_quotes)},
    {"raw_quotes", field_read_pairs, AT(recipe.syntax.raw_quotes)},
    {"lifetimes", field_read_flag, AT(recipe.syntax.lifetimes)},
    {"primes", field_read_flag, AT(recipe.syntax.primes)},
    {"ignore_case", field_read_flag, AT(recipe.syntax.ignore_case)},
    {"classes", field_read_list, AT(recipe.classes.keywords)},
    {"main_method", field_read_list, AT(recipe.classes.main)},
    {"implicit_class", field_read_text, AT(recipe.classes.implicit)},
    {"erase", field_read_list, AT(recipe.erase)},
    {0},
};

static const struct recipe_key word_fields[] = {
    {"keywords", field_read_words, AT(recipe.words.keywords)},
    {"ignored", field_read_words, AT(recipe.words.ignored)},
    {"imports", field_read_words, AT(recipe.words.imports)},
    {"boilerplate", field_read_words, AT(recipe.words.boilerplate)},
    {"definitions", field_read_words, AT(recipe.words.definitions)},
    {"called", field_read_words, AT(recipe.words.called)},
    {"line_ends_statement", field_read_flag, AT(recipe.words.line_ends_statement)},
    {"bare_calls", field_read_flag, AT(recipe.words.bare_calls)},
    {"indented", field_read_flag, AT(recipe.words.indented)},
    {0},
};

static const struct recipe_key dialect_fields[] = {
    {"of", field_read_text, AT(recipe.dialect.of)},
    {"marks", field_read_list, AT(recipe.dialect.telltales)},
    {"with", field_read_list, AT(recipe.dialect.with)},
    {"unless", field_read_list, AT(recipe.dialect.unless)},
    {"sure", field_read_list, AT(recipe.dialect.sure)},
    {0},
};

static const struct recipe_key use_fields[] = {
    {"extensions", field_read_extensions, AT(recipe.uses.extensions)},
    {"patterns", field_read_list, AT(recipe.uses.patterns)},
    {"strings", field_read_list, AT(recipe.uses.strings)},
    {"dotted", field_read_flag, AT(recipe.uses.dotted)},
    {"unless", field_read_list, AT(recipe.uses.unless)},
    {"entry", field_read_list, AT(recipe.uses.entry)},
    {"statements", field_read_list, AT(recipe.uses.statements)},
    {"includes", field_read_list, AT(recipe.uses.includes)},
    {"folder_files", field_read_list, AT(recipe.uses.folder_files)},
    {0},
};

static const struct recipe_key project_fields[] = {
    {"entry", field_read_list, AT(recipe.project.entry)},
    {"declarations", field_read_list, AT(recipe.project.declarations)},
    {"unit_tests", field_read_list, AT(recipe.project.unit_tests)},
    {"never_built", field_read_list, AT(recipe.project.never_built)},
    {"manifests", field_read_list, AT(recipe.project.manifests)},
    {"makefiles", field_read_list, AT(recipe.project.makefiles)},
    {"output_folders", field_read_list, AT(recipe.project.output_folders)},
    {"shell", field_read_flag, AT(recipe.project.shell)},
    {"linked", field_read_flag, AT(recipe.project.linked)},
    {"in_working_folder", field_read_flag, AT(recipe.project.in_working_folder)},
    {"loads_by_name", field_read_list, AT(recipe.project.loads_by_name)},
    {"package_imports", field_read_list, AT(recipe.project.package_imports)},
    {"relative_imports", field_read_list, AT(recipe.project.relative_imports)},
    {"nested", field_read_settings, AT(recipe.project.nested)},
    {"make_script", read_script, AT(recipe.project.make_script)},
    {0},
};

static const struct recipe_key sign_fields[] = {
    {"patterns", field_read_list, AT(recipe.signs.patterns)},
    {"needs", field_read_list, AT(recipe.signs.needs)},
    {0},
};

static const struct recipe_key notebook_fields[] = {
    {"magics", field_read_list, AT(recipe.notebook.magics)},
    {"cell_magics", field_read_list, AT(recipe.notebook.cell_magics)},
    {"wrappers", field_read_list, AT(recipe.notebook.wrappers)},
    {"empty_statement", field_read_text, AT(recipe.notebook.empty_statement)},
    {0},
};

static const struct recipe_key preparation_fields[] = {
    {"command", field_read_words, AT(recipe.preparation.command)},
    {"files", field_read_files, AT(recipe.preparation.files)},
    {"set", field_read_settings, AT(recipe.preparation.settings)},
    {"run", field_read_settings, AT(recipe.preparation.run_settings)},
    {"starts", field_read_list, AT(recipe.preparation.starts)},
    {"after", field_read_list, AT(recipe.preparation.after)},
    {"lazy", field_read_flag, AT(recipe.preparation.lazy)},
    {"doubts", field_read_list, AT(recipe.preparation.doubts)},
    {0},
};

static const struct recipe_key driver_fields[] = {
    {"defines", field_read_list, AT(recipe.driver.defines)},
    {"entry", field_read_list, AT(recipe.driver.entry)},
    {"reads", field_read_list, AT(recipe.driver.reads)},
    {"ignore", field_read_list, AT(recipe.driver.ignore)},
    {"types", read_types, AT(recipe.driver.types)},
    {"declaration", read_template, AT(recipe.driver.declaration)},
    {"starter", read_template, AT(recipe.driver.starter)},
    {"encoded", field_read_flag, AT(recipe.driver.encoded)},
    {"source_has", read_source_has, AT(recipe.driver.source_has)},
    {"prepend", read_prefix, AT(recipe.driver.prepend)},
    {"prepend_after", field_read_text, AT(recipe.driver.prepend_after)},
    {"append", read_appendix, AT(recipe.driver)},
    {"files", read_driver_files, AT(recipe.driver)},
    {"set", field_read_settings, AT(recipe.driver.settings)},
    {0},
};

static const struct recipe_key trace_fields[] = {
    {"places", read_expressions, AT(recipe.trace.places)},
    {"causes", read_expressions, AT(recipe.trace.causes)},
    {"libraries", field_read_list, AT(recipe.trace.libraries)},
    {"line_first", field_read_flag, AT(recipe.trace.line_first)},
    {"cause_last", field_read_flag, AT(recipe.trace.cause_last)},
    {0},
};

static const struct recipe_key sanitize_fields[] = {
    {"set", field_read_settings, AT(recipe.sanitize.settings)},
    {"runtime", read_script, AT(recipe.sanitize.runtime)},
    {"env", field_read_list, AT(recipe.sanitize.env)},
    {"install", field_read_text, AT(recipe.sanitize.install)},
    {0},
};

static const struct recipe_key launcher_fields[] = {
    {"script", read_script, AT(recipe.launcher.text)},
    {"file", field_read_text, AT(recipe.launcher.file)},
    {"variable", field_read_text, AT(recipe.launcher.variable)},
    {0},
};

/* A row's own keys that are variables too, so that a fallback or a driver can change them. */
static const char *const command_keys[] = {"file", "compile", "run", NULL};

static const struct recipe_key row_fields[] = {
    {"like"},
    {"name", field_read_text, AT(language.name)},
    {"aliases", field_read_list, AT(language.aliases)},
    {"order", field_read_count, AT(recipe.order)},
    {"implements", field_read_text, AT(recipe.implements)},
    {"extensions", field_read_extensions, AT(language.extensions)},
    {"lookalikes", read_expressions, AT(recipe.lookalikes)},
    {"headers", field_read_extensions, AT(recipe.headers)},
    {"by_products", field_read_extensions, AT(recipe.by_products)},
    {"tool_folders", field_read_list, AT(recipe.tool_folders)},
    {"shebangs", field_read_list, AT(recipe.shebangs)},
    {"mains", field_read_list, AT(recipe.mains)},
    {"hello", field_read_text, AT(language.hello)},
    {"highlight", field_read_text, AT(language.highlight)},
    {"file"},
    {"compile"},
    {"run"},
    {"set", field_read_settings, AT(recipe.settings)},
    {"with_headers", field_read_settings, AT(recipe.with_headers)},
    {"replaced_by_args", field_read_settings, AT(recipe.replaced_by_args)},
    {"output", field_read_text, AT(recipe.output)},
    {"env", field_read_list, AT(recipe.env)},
    {"compile_env", field_read_list, AT(recipe.compile_env)},
    {"fallbacks", read_fallbacks, AT(recipe)},
    {"versions", versions_read, AT(recipe)},
    {"threads", field_read_count, AT(recipe.threads)},
    {"processes", field_read_flag, AT(recipe.processes)},
    {"crash_reports", field_read_list, AT(recipe.crash_reports)},
    {"habits", read_habits, AT(recipe.habits)},
    {"trace", .fields = trace_fields},
    {"sanitize", .fields = sanitize_fields},
    {"uses", .fields = use_fields},
    {"project", .fields = project_fields},
    {"notebook", .fields = notebook_fields},
    {"time", .fields = time_fields},
    {"memory", .fields = memory_fields},
    {"toolchain", .fields = toolchain_fields},
    {"syntax", .fields = syntax_fields},
    {"words", .fields = word_fields},
    {"dialect", .fields = dialect_fields},
    {"signs", .fields = sign_fields},
    {"prepare", .fields = preparation_fields},
    {"function", .fields = driver_fields},
    {"launcher", .fields = launcher_fields},
    {0},
};

/* The variables that the judge defines. */
static const char *const given_variables[] = {
    "tool",
    "bin",
    "root",
    "sources",
    "main",
    "class",
    "public_class",
    "includes",
    "program",
    "prepared",
    "memory_mib",
    "heap_mib",
    "stack_kib",
    "function",
    "snake_function",
    "stem",
    "siblings",
    "include_path",
    "compile_args",
    "runtime_tool",
    "runtime_bin",
    "heap_hex",
    "pascal_function",
    NULL,
};

static bool check_references(struct recipe_reader *reader, const struct yaml_node *node)
{
    for (const char *at = node->text; (at = strchr(at, '{')); at++) {
        size_t length = variable_reference(at);
        if (length == 0 || (at > node->text && at[-1] == '$'))
            continue;
        AUTO_FREE char *name = xmemdup(at + 1, length - 2);
        if (!strlist_contains(&reader->defined, name)) {
            AUTO_FREE char *known = vector_join(given_variables, ", ");
            return yaml_fail(node, reader->err, "{%s} is not under `set`, nor one of: %s", name,
                             known);
        }
    }
    for (size_t i = 0; i < node->count; i++) {
        const char *key = node->kind == YAML_MAP ? node->keys[i]->text : "";
        bool is_code = yaml_key_is(key, "hello") || yaml_key_is(key, "files") ||
                       yaml_key_is(key, "declaration") || yaml_key_is(key, "starter");
        if (!is_code && !check_references(reader, node->items[i]))
            return false;
    }
    return true;
}

static void hash_node(struct hash *hash, const struct yaml_node *node)
{
    hash_text(hash, node->text);
    hash_number(hash, (int64_t)node->count);
    for (size_t i = 0; i < node->count; i++) {
        hash_text(hash, node->kind == YAML_MAP ? node->keys[i]->text : NULL);
        hash_node(hash, node->items[i]);
    }
}

static bool read_row(struct recipe_reader *reader, const struct yaml_node *node, struct row *row)
{
    if (!field_read_map(reader, node, row_fields, row))
        return false;
    if (has_text_template(yaml_get(node, "function")))
        row->recipe.driver.encoded = false;
    for (const char *const *key = command_keys; *key; key++) {
        const struct yaml_node *value = yaml_get(node, *key);
        if (value && !field_add_setting(reader, *key, value, &row->recipe.settings))
            return false;
    }
    const struct yaml_node *run = yaml_get(node, "run");
    if (!run || (!*run->text && run->count == 0))
        return yaml_fail(node, reader->err, "the language \"%s\" needs a `run` command",
                         row->language.id);
    const struct sandbox_launcher *launcher = &row->recipe.launcher;
    if (launcher->text && (!launcher->file || !launcher->variable))
        return yaml_fail(yaml_get(node, "launcher"), reader->err, "needs a file and a variable");
    return check_references(reader, node);
}

struct language *recipe_parse(const char *id, const struct yaml_node *node,
                              enum language_claim claim, bool secondary, struct arena *arena,
                              struct error *err)
{
    static const char *const none[] = {NULL};
    struct row *row = arena_calloc(arena, 1, sizeof *row);
    row->language = (struct language){
        .id = id,
        .name = id,
        .aliases = none,
        .extensions = none,
        .time_factor = 1,
        .memory_factor = 1,
        .recipe = &row->recipe,
        .row = &row->language,
    };
    row->recipe =
        (struct recipe){.order = INT64_MAX, .claim = claim, .secondary = secondary, .output = "."};

    struct recipe_reader reader = {.arena = arena, .err = err};
    strlist_extend(&reader.defined, given_variables);
    hash_init(&reader.hash);
    hash_text(&reader.hash, JUDGE_VERSION);
    hash_text(&reader.hash, id);
    hash_node(&reader.hash, node);
    bool ok = read_row(&reader, node, row);
    strlist_free(&reader.defined);
    row->recipe.digest = hash_finish(&reader.hash);
    if (!ok)
        return NULL;
    versions_make(&row->language, arena);
    return &row->language;
}

bool recipe_takes(const struct language *language, const char *name)
{
    return recipe_lists(language->extensions, path_extension(name));
}

bool recipe_lists(const char *const *list, const char *word)
{
    for (; list && *list; list++)
        if (strcasecmp(*list, word) == 0)
            return true;
    return false;
}
