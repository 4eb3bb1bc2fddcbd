#include "language/driver/driver.h"

#include "base/files/file.h"
#include "input/call/call.h"
#include "input/call/described.h"
#include "language/driver/template.h"
#include "language/source/classes.h"

#include <ctype.h>
#include <string.h>

/* As Rust spells a name: getXORSum is get_xor_sum. */
static char *snake_case(const char *name)
{
    AUTO_BUFFER struct buffer snake = {0};
    const unsigned char *start = (const unsigned char *)name;
    for (const unsigned char *at = start; *at; at++) {
        if (at > start && isupper(*at) && at[-1] != '_' && (!isupper(at[-1]) || islower(at[1])))
            buffer_putc(&snake, '_');
        buffer_putc(&snake, (char)tolower(*at));
    }
    return buffer_take(&snake);
}

/* As C# spells a method: countPairs and count_pairs are CountPairs. */
static char *pascal_case(const char *name)
{
    AUTO_BUFFER struct buffer pascal = {0};
    for (const char *at = name; *at; at++) {
        bool starts_word = at == name || at[-1] == '_';
        if (*at != '_' || !at[1])
            buffer_putc(&pascal, (char)(starts_word ? toupper((unsigned char)*at) : *at));
    }
    return buffer_take(&pascal);
}

static void expand_patterns(const char *const *patterns, const struct signature *signature,
                            struct strlist *out)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    AUTO_FREE char *snake = snake_case(signature->name);
    AUTO_FREE char *pascal = pascal_case(signature->name);
    bindings_set(&bindings, "function", signature->name);
    bindings_set(&bindings, "snake_function", snake);
    bindings_set(&bindings, "pascal_function", pascal);
    bindings_expand(&bindings, patterns, out);
}

static bool shows(const struct tokens *tokens, const char *const *patterns,
                  const struct signature *signature)
{
    AUTO_STRLIST struct strlist expanded = {0};
    expand_patterns(patterns, signature, &expanded);
    return tokens_contain(tokens, strlist_vector(&expanded));
}

/* Whether the token is in a statement `name = ...` whose name occurs nowhere else, as in a
 * template's unused `read = sys.stdin.readline`. */
static bool in_unused_assignment(const struct tokens *tokens, size_t index)
{
    const struct token *name = &tokens->items[index];
    while (!name->starts_line && name > tokens->items && !token_is(name - 1, ";"))
        name--;
    if (name == &tokens->items[index] || !token_is(name + 1, "="))
        return false;
    size_t uses = 0;
    for (size_t i = 0; i < tokens->count; i++)
        uses += tokens->items[i].length == name->length &&
                memcmp(tokens->items[i].text, name->text, name->length) == 0;
    return uses == 1;
}

static bool reads_input(const struct tokens *tokens, const char *const *patterns)
{
    enum { MAX_UNUSED_READS = 8 }; /* each one is checked against every token */
    size_t at = tokens_find(tokens, 0, patterns);
    for (int n = 0; n < MAX_UNUSED_READS && at < tokens->count && in_unused_assignment(tokens, at);
         n++)
        at = tokens_find(tokens, at + 1, patterns);
    return at < tokens->count;
}

bool driver_reads_input(const struct recipe *recipe, const char *text)
{
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &recipe->syntax, text);
    return reads_input(&tokens, recipe->driver.reads);
}

enum driver_need driver_need(const struct recipe *recipe, const struct signature *signature,
                             const char *text)
{
    static const char *const no_arguments[] = {"{function}()", NULL};
    const struct driver_recipe *driver = &recipe->driver;
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &recipe->syntax, text);
    if (!shows(&tokens, driver->defines, signature))
        return DRIVER_NO_FUNCTION;
    tokens_remove(&tokens, driver->ignore);
    if (!shows(&tokens, driver->entry, signature))
        return DRIVER_NEEDED;
    if (reads_input(&tokens, driver->reads))
        return DRIVER_WHOLE_PROGRAM;
    /* A function that lacks the parameters it should have must get its input some other way. */
    if (signature->parameter_count > 0 && shows(&tokens, no_arguments, signature))
        return DRIVER_WHOLE_PROGRAM;
    return DRIVER_NEEDED;
}

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text ? text : ""));
}

/* A size as an expression in the driver: a number or a variable, and 0 for a formula. */
static void set_size(json_t *object, const char *key, const char *size)
{
    if (size && strcmp(size, DESCRIBED_SIZE) == 0)
        size = "0";
    if (!size || isdigit((unsigned char)size[0])) {
        set_text(object, key, size);
        return;
    }
    AUTO_FREE char *expression = xasprintf("judge_arg_%s", size);
    set_text(object, key, expression);
}

static void set_flag(json_t *object, const char *key, bool value)
{
    json_object_set_new(object, key, json_boolean(value));
}

static json_t *describe_value(const struct driver_recipe *driver,
                              const struct signature_value *value, bool first)
{
    static const char *const shapes[] = {"scalar", "vector", "matrix"};
    json_t *object = json_pack("{sbsbsb}", "first", first, "void", false, "changed", false);
    bool as_line = value->whole_line && !driver->encoded;
    AUTO_FREE char *snake = snake_case(value->name ? value->name : "");
    set_text(object, "name", value->name);
    set_text(object, "snake_name", snake);
    set_size(object, "variable", value->name);
    set_size(object, "rows", value->rank > 0 ? value->sizes[0] : NULL);
    set_size(object, "columns", value->rank > 1 ? value->sizes[1] : NULL);
    set_text(object, "separator", value->whole_line ? "\\n" : " ");
    set_text(object, "type", driver->types[value->type]);
    set_text(object, "kind", as_line ? "line" : value_type_names[value->type]);
    set_flag(object, "node", value_is_node(value));
    for (int rank = 0; rank < (int)COUNT_OF(shapes); rank++)
        set_flag(object, shapes[rank], value->rank == rank);
    for (enum value_type type = 0; type < VALUE_TYPE_COUNT; type++)
        set_flag(object, value_type_names[type], value->type == type);
    return object;
}

static json_t *describe_result(const struct driver_recipe *driver,
                               const struct signature *signature)
{
    const struct signature_value nothing = {signature->name};
    json_t *result = describe_value(driver, signature->is_void ? &nothing : &signature->result,
                                    signature->parameter_count == 0);
    if (driver->encoded)
        set_text(result, "variable", "judge_result");
    if (signature->is_void) {
        set_text(result, "kind", "void");
        set_text(result, "type", "void");
        set_flag(result, "void", true);
        set_flag(result, value_type_names[nothing.type], false);
    }
    return result;
}

/* What the driver reads. */
static json_t *describe_inputs(const struct driver_recipe *driver,
                               const struct signature *signature, json_t *parameters)
{
    json_t *inputs = driver->encoded ? json_copy(parameters) : json_array();
    for (size_t i = 0; i < signature->input_count; i++)
        if (!driver->encoded || signature_passes_size(signature, i))
            json_array_append_new(inputs, describe_value(driver, &signature->inputs[i],
                                                         json_array_size(inputs) == 0));
    return inputs;
}

static void describe_class(const struct recipe *recipe, const struct signature *signature,
                           const struct source_file *main, json_t *data)
{
    AUTO_TOKENS struct tokens tokens = {0};
    AUTO_STRLIST struct strlist patterns = {0};
    tokens_read(&tokens, &recipe->syntax, main->data);
    expand_patterns(recipe->driver.defines, signature, &patterns);
    AUTO_FREE char *class =
        classes_declaring(&tokens, &recipe->classes, strlist_vector(&patterns), "Solution");
    if (!classes_has_implicit(&tokens, &recipe->classes)) {
        set_text(data, "class", class ? class : "Solution");
        return;
    }
    /* Every class that the file declares is a member of its implicit one. */
    AUTO_FREE char *implicit = path_stem(main->name);
    AUTO_FREE char *member = class ? xasprintf("%s$%s", implicit, class) : NULL;
    set_text(data, "class", member ? member : implicit);
}

static json_t *describe(const struct recipe *recipe, const struct signature *signature)
{
    const struct driver_recipe *driver = &recipe->driver;
    json_t *parameters = json_array(), *result = describe_result(driver, signature);
    for (size_t i = 0; i < signature->parameter_count; i++)
        json_array_append_new(parameters,
                              describe_value(driver, signature_parameter(signature, i), i == 0));
    json_t *output = result;
    if (signature->is_void) {
        output = json_array_get(parameters, signature->changed);
        set_flag(output, "changed", true);
    }
    json_t *data = json_pack("{sosososO}", "inputs", describe_inputs(driver, signature, parameters),
                             "parameters", parameters, "result", result, "output", output);
    AUTO_FREE char *max_nodes = xasprintf("%d", CALL_MAX_NODES);
    AUTO_FREE char *snake = snake_case(signature->name);
    set_text(data, "function", signature->name);
    set_text(data, "snake_function", snake);
    set_text(data, "max_nodes", max_nodes);
    set_flag(data, "encoded", driver->encoded);
    set_flag(data, "void", signature->is_void);
    set_flag(data, "uses_ListNode", signature_uses(signature, VALUE_LIST_NODE));
    set_flag(data, "uses_TreeNode", signature_uses(signature, VALUE_TREE_NODE));
    return data;
}

/* Whether the file has the function outside all braces, and not as `Class::name` or `object.name`.
 */
static bool at_top_level(const struct recipe *recipe, const struct signature *signature,
                         const char *text)
{
    AUTO_TOKENS struct tokens tokens = {0};
    AUTO_STRLIST struct strlist patterns = {0};
    tokens_read(&tokens, &recipe->syntax, text);
    expand_patterns(recipe->driver.defines, signature, &patterns);
    AUTO_FREE bool *matches = tokens_mark(&tokens, strlist_vector(&patterns));
    long depth = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        const struct token *token = &tokens.items[i];
        bool is_member = i > 0 && (token_is(token - 1, ":") || token_is(token - 1, "."));
        if (matches[i] && depth <= 0 && !is_member)
            return true;
        depth += token_is(token, "{") - token_is(token, "}");
    }
    return false;
}

/* Adds each name whose meaning to the C preprocessor could change if a header came first: one that
 * a condition tests, or that is defined before an #include, which may define it again. */
static void add_macros(const struct tokens *tokens, json_t *macros)
{
    enum { MAX_MACROS = 1000 };
    static const char *const conditions[] = {"#if", "#ifdef", "#ifndef", "#elif", NULL};
    static const char *const definitions[] = {"#define", "#undef", NULL};
    static const char *const includes[] = {"#include", NULL};
    AUTO_FREE bool *imports = tokens_mark(tokens, includes);
    size_t last_include = 0;
    for (size_t i = 0; i < tokens->count; i++)
        if (imports[i])
            last_include = i;
    AUTO_FREE bool *tests = tokens_mark(tokens, conditions);
    AUTO_FREE bool *defines = tokens_mark(tokens, definitions);
    bool in_condition = false;
    for (size_t i = 2; i < tokens->count && json_array_size(macros) < MAX_MACROS; i++) {
        const struct token *token = &tokens->items[i];
        if (token->starts_line && !token_is(token - 1, "\\"))
            in_condition = false;
        in_condition |= tests[i - 2];
        if (!in_condition && !(i < last_include && defines[i - 2]))
            continue;
        if (!token_is_name(token) || isdigit((unsigned char)token->text[0]) ||
            token_is(token, "defined"))
            continue;
        AUTO_FREE char *name = xmemdup(token->text, token->length);
        json_array_append_new(macros, json_pack("{so}", "name", json_text(name)));
    }
}

static void describe_source(const struct language *language, const struct signature *signature,
                            const struct source *files, json_t *data)
{
    const struct recipe *recipe = language->recipe;
    const struct settings *variables = &recipe->driver.source_has;
    json_t *macros = json_array();
    json_object_set_new(data, "macros", macros);
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->files[i].name;
        if (files->count > 1 && !recipe_takes(language, name) &&
            !recipe_lists(recipe->headers, path_extension(name)))
            continue;
        AUTO_TOKENS struct tokens tokens = {0};
        tokens_read(&tokens, &recipe->syntax, files->files[i].data);
        add_macros(&tokens, macros);
        for (size_t v = 0; v < variables->count; v++)
            if (shows(&tokens, variables->items[v].words, signature))
                set_flag(data, variables->items[v].name, true);
    }
}

/* The end of a first statement that must stay first, such as `package a.b;`; else the start. */
static const char *prefix_place(const struct recipe *recipe, const char *text)
{
    AUTO_TOKENS struct tokens tokens = {0};
    if (recipe->driver.prepend_after)
        tokens_read(&tokens, &recipe->syntax, text);
    if (tokens.count == 0 || !token_is(tokens.items, recipe->driver.prepend_after))
        return text;
    const struct token *last = tokens.items;
    while (!token_is(last, ";") && last + 1 < tokens.items + tokens.count && !last[1].starts_line)
        last++;
    return last->text + last->length;
}

static void add_prefix(const struct recipe *recipe, json_t *data, const char *main,
                       struct source *files)
{
    AUTO_FREE char *original = path_join(DRIVER_ORIGINAL_DIR, main);
    set_text(data, "original", original);
    const struct source_file *file = source_find(files, main);
    size_t before = prefix_place(recipe, file->data) - file->data;
    AUTO_BUFFER struct buffer text = {0};
    buffer_append(&text, file->data, before);
    template_render(recipe->driver.prepend, data, &text);
    if (text.size > before && text.data[text.size - 1] == '\n')
        buffer_truncate(&text, text.size - 1);
    bool names_original = strstr(buffer_text(&text), original);
    buffer_append(&text, file->data + before, file->size - before);
    if (names_original)
        source_add(files, original, file->data, file->size);
    source_add(files, main, text.data, text.size);
}

char *driver_render(const struct recipe *recipe, const struct signature *signature,
                    const char *template)
{
    if (!template)
        return NULL;
    AUTO_JSON json_t *data = describe(recipe, signature);
    AUTO_BUFFER struct buffer declaration = {0}, text = {0};
    if (recipe->driver.declaration)
        template_render(recipe->driver.declaration, data, &declaration);
    set_text(data, "declaration", buffer_text(&declaration));
    template_render(template, data, &text);
    return buffer_take(&text);
}

void driver_add(const struct language *language, const struct signature *signature,
                const char *main, struct source *files)
{
    const struct recipe *recipe = language->recipe;
    AUTO_JSON json_t *data = describe(recipe, signature);
    if (recipe->classes.keywords)
        describe_class(recipe, signature, source_find(files, main), data);
    describe_source(language, signature, files, data);
    set_text(data, "file", main);
    set_flag(data, "top_level", at_top_level(recipe, signature, source_find(files, main)->data));
    if (recipe->driver.prepend)
        add_prefix(recipe, data, main, files);
    for (size_t i = 0; i < recipe->driver.file_count; i++) {
        const struct driver_file *part = &recipe->driver.files[i];
        AUTO_BUFFER struct buffer text = {0};
        if (!part->name) {
            const struct source_file *file = source_find(files, main);
            buffer_append(&text, file->data, file->size);
            buffer_puts(&text, "\n\n"); /* two, in case the file ends in a backslash */
        }
        template_render(part->text, data, &text);
        source_add(files, part->name ? part->name : main, text.data, text.size);
    }
}
