/* Turns the YAML of `input:` into fields. */
#include "input/spec/spec.h"

#include "base/strlist.h"
#include "base/text/text.h"
#include "input/spec/domain.h"

#include <ctype.h>
#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct spec_loader {
    struct scope scope; /* first, so that find_variable can get at the rest */
    struct spec_context context;
    struct input_spec *spec;
    const struct field *visible[SPEC_MAX_FIELDS];
    size_t visible_count;
    int slot_count;
};

static bool load_block(struct spec_loader *loader, const struct yaml_node *node,
                       struct block *block);

static bool is_number(const struct field *field)
{
    return field->kind == FIELD_SCALAR && !field->cells.symbols;
}

static const struct field *find_field(const struct spec_loader *loader, const char *name)
{
    for (size_t i = 0; i < loader->visible_count; i++)
        if (strcmp(loader->visible[i]->name, name) == 0)
            return loader->visible[i];
    return NULL;
}

static int find_variable(const struct scope *scope, const char *name, struct error *err)
{
    const struct spec_loader *loader = (const struct spec_loader *)scope;
    const struct field *field = find_field(loader, name);
    if (field && is_number(field))
        return field->slot;
    if (field) {
        error_format(err, FAULT_PROBLEM, 0, "%s is not a single number", name);
        return -1;
    }
    AUTO_STRLIST struct strlist names = {0};
    for (size_t i = 0; i < loader->visible_count; i++)
        if (is_number(loader->visible[i]))
            strlist_add(&names, loader->visible[i]->name);
    AUTO_FREE char *known = strlist_join(&names, ", ");
    error_format(err, FAULT_PROBLEM, 0, "no earlier number is named %s%s%s", name,
                 names.count ? "; there is " : "", known);
    return -1;
}

static uint64_t interval_variables(struct interval interval)
{
    return interval.min ? expression_variables(interval.min) | expression_variables(interval.max)
                        : 0;
}

static bool load_exact(struct spec_loader *loader, const struct yaml_node *node, const char *text,
                       struct interval *interval)
{
    if (node->kind != YAML_SCALAR || strstr(text, ".."))
        return yaml_fail(node, loader->context.err,
                         "expected one size, such as N, which the input states earlier");
    return interval_parse(&loader->context, node, text, interval);
}

static const struct yaml_node *need(struct spec_loader *loader, const struct yaml_node *map,
                                    const char *key, const char *example)
{
    const struct yaml_node *node = yaml_get(map, key);
    if (!node)
        yaml_format_error(map, loader->context.err, "this needs \"%s\", as in %s: %s", key, key,
                          example);
    return node;
}

static bool load_counts(struct spec_loader *loader, const struct yaml_node *node,
                        struct field *field)
{
    struct error *err = loader->context.err;
    if (!node)
        return true;
    if (node->kind != YAML_MAP || node->count > SPEC_MAX_COUNTS)
        return yaml_fail(node, err, "expected up to %d cells with their counts, as in {S: 1}",
                         SPEC_MAX_COUNTS);
    for (size_t i = 0; i < node->count; i++) {
        const char *cell = node->keys[i]->text;
        struct cell_count *count = &field->counts[field->count_count++];
        if (!domain_read_cell(&field->cells, cell, strlen(cell), &count->cell)) {
            AUTO_BUFFER struct buffer kind = {0};
            domain_describe(&field->cells, &kind);
            return yaml_fail(node->keys[i], err, "\"%s\" is not %s", cell, kind.data);
        }
        if (!interval_load(&loader->context, node->items[i], &count->times))
            return false;
    }
    return true;
}

static bool load_scalar(struct spec_loader *loader, const struct yaml_node *node,
                        struct field *field)
{
    return domain_load(&loader->context, node, &field->cells);
}

static bool load_list_rules(struct spec_loader *loader, const struct yaml_node *node,
                            struct field *field)
{
    struct error *err = loader->context.err;
    int order = ORDER_ANY;
    if (!yaml_choice(yaml_get(node, "order"), KEYS("any", "ascending", "descending"), &order,
                     err) ||
        !yaml_bool(yaml_get(node, "distinct"), &field->distinct, err) ||
        !yaml_bool(yaml_get(node, "one_per_line"), &field->one_per_line, err) ||
        !load_counts(loader, yaml_get(node, "count"), field))
        return false;
    field->order = order;
    if (field->distinct && field->count_count > 0)
        return yaml_fail(node, err, "\"count\" does not go with \"distinct\"");
    if (field->one_per_line && !interval_is_exact(field->rows))
        return yaml_fail(node, err, "\"one_per_line\" needs a length that the input states");
    return true;
}

static bool load_list(struct spec_loader *loader, const struct yaml_node *node, struct field *field)
{
    const struct yaml_node *of = need(loader, node, "of", "1..100");
    return of && interval_load(&loader->context, yaml_get(node, "list"), &field->rows) &&
           domain_load(&loader->context, of, &field->cells) && load_list_rules(loader, node, field);
}

static bool load_string(struct spec_loader *loader, const struct yaml_node *node,
                        struct field *field)
{
    const struct yaml_node *alphabet = need(loader, node, "alphabet", "a-z");
    return alphabet && interval_load(&loader->context, yaml_get(node, "string"), &field->rows) &&
           domain_load_alphabet(&loader->context, alphabet, &field->cells) &&
           load_list_rules(loader, node, field);
}

static bool load_first(struct spec_loader *loader, const struct yaml_node *node,
                       struct field *field)
{
    field->first = 1;
    return yaml_integer(yaml_get(node, "from"), 0, 1, &field->first, loader->context.err);
}

static bool load_permutation(struct spec_loader *loader, const struct yaml_node *node,
                             struct field *field)
{
    const struct yaml_node *size = yaml_get(node, "permutation");
    field->permutation = field->distinct = true;
    return load_exact(loader, size, size->text, &field->rows) && load_first(loader, node, field) &&
           load_list_rules(loader, node, field);
}

static bool load_grid(struct spec_loader *loader, const struct yaml_node *node, struct field *field)
{
    const struct spec_context *context = &loader->context;
    const struct yaml_node *size = yaml_get(node, "grid");
    const char *by = strstr(size->text, " x ");
    if (!by)
        return yaml_fail(size, context->err, "expected rows and columns, as in N x M");
    AUTO_FREE char *rows = xmemdup(size->text, (size_t)(by - size->text));
    if (!load_exact(loader, size, rows, &field->rows) ||
        !load_exact(loader, size, by + strlen(" x "), &field->width))
        return false;

    const struct yaml_node *of = yaml_get(node, "of");
    const struct yaml_node *alphabet = yaml_get(node, "alphabet");
    if (!of == !alphabet)
        return yaml_fail(
            node, context->err,
            "a grid needs either \"of\", for numbers, or \"alphabet\", for characters");
    return (of ? domain_load(context, of, &field->cells)
               : domain_load_alphabet(context, alphabet, &field->cells)) &&
           load_counts(loader, yaml_get(node, "count"), field);
}

static bool load_vertices(struct spec_loader *loader, const struct yaml_node *node, const char *key,
                          struct field *field)
{
    const struct yaml_node *vertices = yaml_get(node, key);
    const struct yaml_node *weight = yaml_get(node, "weight");
    return load_exact(loader, vertices, vertices->text, &field->width) &&
           load_first(loader, node, field) &&
           (!weight || domain_load(&loader->context, weight, &field->cells));
}

static bool load_tree(struct spec_loader *loader, const struct yaml_node *node, struct field *field)
{
    const struct yaml_node *vertices = yaml_get(node, "tree");
    AUTO_FREE char *edges = xasprintf("(%s)-1", vertices->text);
    field->tree = field->connected = true;
    return load_vertices(loader, node, "tree", field) &&
           load_exact(loader, vertices, edges, &field->rows);
}

static bool load_graph(struct spec_loader *loader, const struct yaml_node *node,
                       struct field *field)
{
    struct error *err = loader->context.err;
    const struct yaml_node *edges = need(loader, node, "edges", "M");
    if (!edges || !load_vertices(loader, node, "graph", field) ||
        !load_exact(loader, edges, edges->text, &field->rows) ||
        !yaml_bool(yaml_get(node, "directed"), &field->directed, err) ||
        !yaml_bool(yaml_get(node, "connected"), &field->connected, err) ||
        !yaml_bool(yaml_get(node, "acyclic"), &field->acyclic, err) ||
        !yaml_bool(yaml_get(node, "loops"), &field->loops, err) ||
        !yaml_bool(yaml_get(node, "parallel_edges"), &field->parallel, err))
        return false;
    if (field->acyclic && (field->loops || !field->directed))
        return yaml_fail(node, err, "\"acyclic\" is for a directed graph without loops");
    loader->spec->edge_counts |= interval_variables(field->rows);
    return true;
}

static bool load_sums(struct spec_loader *loader, const struct yaml_node *node, struct block *block)
{
    struct error *err = loader->context.err;
    if (!node)
        return true;
    if (node->kind != YAML_MAP)
        return yaml_fail(node, err, "expected names with the most they add up to, as in {n: 1e5}");
    for (size_t i = 0; i < node->count; i++) {
        struct field *summed = NULL;
        for (size_t j = 0; j < block->field_count; j++)
            if (strcmp(block->fields[j]->name, node->keys[i]->text) == 0)
                summed = block->fields[j];
        if (!summed || !is_number(summed))
            return yaml_fail(node->keys[i], err, "no number in these lines is named %s",
                             node->keys[i]->text);
        struct interval most;
        if (!interval_load(&loader->context, node->items[i], &most))
            return false;
        if (!interval_is_exact(most))
            return yaml_fail(node->items[i], err, "expected only the upper bound of the sum");
        summed->sum = most.max;
    }
    return true;
}

static bool load_repeat(struct spec_loader *loader, const struct yaml_node *node,
                        struct field *field)
{
    struct error *err = loader->context.err;
    const struct yaml_node *lines = need(loader, node, "lines", "[{x: 1..9}]");
    const char *until = NULL;
    if (!lines || !interval_load(&loader->context, yaml_get(node, "repeat"), &field->rows) ||
        !yaml_string(yaml_get(node, "until"), &until, err))
        return false;
    if (until) {
        AUTO_STRLIST struct strlist words = {0};
        strlist_split(&words, until, " \t\r\n");
        if (words.count == 0)
            return yaml_fail(node, err, "\"until\" needs the line that ends the repetitions");
        field->until = strlist_to_arena(&words, loader->context.arena);
    }
    return load_block(loader, lines, &field->block) &&
           load_sums(loader, yaml_get(node, "sum"), &field->block);
}

/* The first of a form's keys names it. */
static const struct spec_form {
    const char *const *keys;
    enum field_kind kind;
    bool (*load)(struct spec_loader *loader, const struct yaml_node *node, struct field *field);
} forms[] = {
    {KEYS("float", "decimals"), FIELD_SCALAR, load_scalar},
    {KEYS("one_of"), FIELD_SCALAR, load_scalar},
    {KEYS("list", "of", "order", "distinct", "count", "one_per_line"), FIELD_LIST, load_list},
    {KEYS("string", "alphabet", "order", "distinct", "count"), FIELD_LIST, load_string},
    {KEYS("permutation", "from", "one_per_line"), FIELD_LIST, load_permutation},
    {KEYS("grid", "of", "alphabet", "count"), FIELD_GRID, load_grid},
    {KEYS("tree", "weight", "from"), FIELD_EDGES, load_tree},
    {KEYS("graph", "edges", "weight", "from", "directed", "connected", "acyclic", "loops",
          "parallel_edges"),
     FIELD_EDGES, load_graph},
    {KEYS("repeat", "lines", "sum", "until"), FIELD_REPEAT, load_repeat},
};

static bool load_form(struct spec_loader *loader, const struct yaml_node *node, struct field *field)
{
    struct error *err = loader->context.err;
    if (node->kind != YAML_MAP)
        return load_scalar(loader, node, field);
    AUTO_STRLIST struct strlist names = {0};
    for (const struct spec_form *form = forms; form < forms + COUNT_OF(forms); form++) {
        if (yaml_get(node, form->keys[0])) {
            field->kind = form->kind;
            return yaml_check_keys(node, form->keys, err) && form->load(loader, node, field);
        }
        strlist_add(&names, form->keys[0]);
    }
    for (size_t i = 0; i < node->count; i++) {
        const char *meant = text_nearest(node->keys[i]->text, strlist_vector(&names));
        if (meant)
            return yaml_fail(node->keys[i], err, "unknown kind \"%s\"; did you mean \"%s\"?",
                             node->keys[i]->text, meant);
    }
    AUTO_FREE char *known = strlist_join(&names, ", ");
    return yaml_fail(node, err, "expected a range such as 1..100, or one of the keys %s", known);
}

static bool note_sizes(struct spec_loader *loader, const struct yaml_node *node,
                       const struct field *field)
{
    uint64_t sizes = interval_variables(field->rows) | interval_variables(field->width);
    loader->spec->sizes |= sizes;
    for (size_t i = 0; i < loader->visible_count; i++)
        if (sizes >> loader->visible[i]->slot & 1 && loader->visible[i]->cells.decimals > 0)
            return yaml_fail(node, loader->context.err, "%s is a float, so it cannot be a size",
                             loader->visible[i]->name);
    return true;
}

static bool is_name(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return isalpha((unsigned char)text[0]) && !text[length];
}

static struct field *load_field(struct spec_loader *loader, const struct yaml_node *key,
                                const struct yaml_node *node)
{
    struct error *err = loader->context.err;
    if (!is_name(key->text)) {
        yaml_format_error(key, err, "\"%s\" is no name: use letters, digits and _", key->text);
    } else if (find_field(loader, key->text)) {
        yaml_format_error(key, err, "the name %s is already taken", key->text);
    } else if (loader->slot_count == SPEC_MAX_FIELDS) {
        yaml_format_error(key, err, "a description may have at most %d names", SPEC_MAX_FIELDS);
    } else if (node->kind == YAML_NULL) {
        yaml_format_error(key, err,
                          "%s has no range (inside { }, quote an expression that holds a comma)",
                          key->text);
    } else {
        struct field *field = arena_calloc(loader->context.arena, 1, sizeof *field);
        field->name = arena_strdup(loader->context.arena, key->text);
        field->slot = loader->slot_count++;
        if (!load_form(loader, node, field) || !note_sizes(loader, node, field))
            return NULL;
        loader->visible[loader->visible_count++] = field;
        return field;
    }
    return NULL;
}

static bool load_conditions(struct spec_loader *loader, const struct yaml_node *node,
                            struct block *block)
{
    struct spec_context *context = &loader->context;
    const char *const *texts = NULL;
    if (block->line_count == 0)
        return yaml_fail(node, context->err, "\"require\" goes after the line that it is about");
    if (!yaml_strings(node, context->arena, &texts, context->err))
        return false;
    struct line *line = &block->lines[block->line_count - 1];
    for (; texts && *texts; texts++) {
        struct error cause;
        const struct expression *expression =
            condition_parse(*texts, context->scope, context->arena, &cause);
        if (!expression)
            return yaml_fail(node, context->err, "in \"%s\": %s", *texts, cause.message);
        *ARENA_PUSH(context->arena, line->conditions, line->condition_count) =
            (struct condition){expression, arena_strdup(context->arena, *texts)};
    }
    return true;
}

static bool load_line(struct spec_loader *loader, const struct yaml_node *node, struct block *block)
{
    struct spec_context *context = &loader->context;
    if (node->kind != YAML_MAP || node->count == 0)
        return yaml_fail(node, context->err, "expected the values of a line, as in N: 1..100");
    const struct yaml_node *conditions = yaml_get(node, "require");
    struct line line = {.first = block->field_count, .count = node->count - (conditions != NULL)};
    for (size_t i = 0; i < node->count; i++) {
        if (node->items[i] == conditions)
            continue;
        struct field *field = load_field(loader, node->keys[i], node->items[i]);
        if (!field)
            return false;
        *ARENA_PUSH(context->arena, block->fields, block->field_count) = field;
        field->ends_line = block->field_count == line.first + line.count;
        if (field_is_tall(field) && line.count > 1)
            return yaml_fail(node->keys[i], context->err,
                             "%s takes lines of its own: start it with a new \"-\"", field->name);
        if (!interval_is_exact(field->rows) && !field->cells.packed && !field->ends_line)
            return yaml_fail(node->keys[i], context->err,
                             "the input does not state the length of %s, so it must end its line",
                             field->name);
    }
    if (line.count > 0)
        *ARENA_PUSH(context->arena, block->lines, block->line_count) = line;
    return !conditions || load_conditions(loader, conditions, block);
}

static bool runs_to_end(const struct field *field)
{
    return field->kind == FIELD_REPEAT && !interval_is_exact(field->rows) && !field->until;
}

static bool load_block(struct spec_loader *loader, const struct yaml_node *node,
                       struct block *block)
{
    struct error *err = loader->context.err;
    if (node->kind != YAML_LIST || node->count == 0)
        return yaml_fail(node, err, "expected a list with an item for each line of the input");
    size_t outer_count = loader->visible_count;
    for (size_t i = 0; i < node->count; i++)
        if (!load_line(loader, node->items[i], block))
            return false;
    loader->visible_count = outer_count;

    bool outermost = block == &loader->spec->block;
    for (size_t i = 0; i + outermost < block->field_count; i++)
        if (runs_to_end(block->fields[i]))
            return yaml_fail(node, err,
                             "the input does not state how often %s repeats, so it needs "
                             "\"until\", or must come last of all",
                             block->fields[i]->name);
    return true;
}

static void hash_node(struct hash *hash, const struct yaml_node *node)
{
    hash_number(hash, node->kind);
    hash_text(hash, node->text);
    hash_number(hash, (int64_t)node->count);
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == YAML_MAP)
            hash_text(hash, node->keys[i]->text);
        hash_node(hash, node->items[i]);
    }
}

const struct input_spec *input_spec_parse(const struct yaml_node *node, struct arena *arena,
                                          struct error *err)
{
    struct spec_loader loader = {
        .scope = {find_variable},
        .context = {&loader.scope, arena, err},
        .spec = arena_calloc(arena, 1, sizeof *loader.spec),
    };
    if (!load_block(&loader, node, &loader.spec->block))
        return NULL;
    struct hash hash;
    hash_init(&hash);
    hash_node(&hash, node);
    loader.spec->digest = hash_finish(&hash);
    return loader.spec;
}

void input_spec_hash(const struct input_spec *spec, struct hash *hash)
{
    hash_text(hash, spec->digest.hex);
}
