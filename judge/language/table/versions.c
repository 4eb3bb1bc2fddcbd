#include "language/table/versions.h"

#include <string.h>

bool versions_read(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    static const struct recipe_key fields[] = {
        {"name", field_read_text, offsetof(struct version_recipe, name)},
        {"aliases", field_read_list, offsetof(struct version_recipe, aliases)},
        {"extensions", field_read_extensions, offsetof(struct version_recipe, extensions)},
        {"set", field_read_settings, offsetof(struct version_recipe, settings)},
        {0},
    };
    struct recipe *recipe = out;
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        if (node->items[i]->kind == YAML_NULL)
            continue;
        struct version_recipe *version =
            ARENA_PUSH(reader->arena, recipe->versions, recipe->version_count);
        version->key = node->keys[i]->text;
        if (!field_read_map(reader, node->items[i], fields, version))
            return false;
    }
    return true;
}

static const char *const *value_of(const struct settings *settings, const char *name)
{
    static const char *const none[] = {NULL};
    for (size_t i = settings->count; i-- > 0;)
        if (strcmp(settings->items[i].name, name) == 0)
            return settings->items[i].words;
    return none;
}

static bool changes(const struct settings *settings, const struct settings *current)
{
    for (size_t i = 0; i < settings->count; i++) {
        const char *const *wanted = settings->items[i].words;
        const char *const *value = value_of(current, settings->items[i].name);
        for (; *wanted && *value && strcmp(*wanted, *value) == 0; wanted++)
            value++;
        if (*wanted || *value)
            return true;
    }
    return false;
}

static const char *name_of(const struct language *row, const struct version_recipe *version,
                           struct arena *arena)
{
    return version->name ? version->name : arena_printf(arena, "%s%s", row->name, version->key);
}

/* Takes the version's variables back to the values that the row gives them. */
static struct fallback back_to_row(const struct language *row, const struct version_recipe *version,
                                   struct arena *arena)
{
    const struct recipe *recipe = row->recipe;
    struct fallback fallback = {.note = "the usual way"};
    for (size_t i = 0; i < version->settings.count; i++) {
        const char *name = version->settings.items[i].name;
        *ARENA_PUSH(arena, fallback.settings.items, fallback.settings.count) =
            (struct setting){name, value_of(&recipe->settings, name)};
    }
    for (size_t i = 0; i < recipe->version_count; i++)
        if (!changes(&recipe->versions[i].settings, &recipe->settings))
            fallback.note = arena_printf(arena, "as %s", name_of(row, &recipe->versions[i], arena));
    return fallback;
}

/* The row's own values are tried before the first fallback that always fits. A fallback to the
 * version itself would only repeat the first attempt. */
static void set_fallbacks(struct recipe *recipe, const struct recipe *of_row, struct fallback back,
                          struct arena *arena)
{
    recipe->fallbacks = arena_calloc(arena, of_row->fallback_count + 1, sizeof back);
    recipe->fallback_count = 0;
    bool placed = of_row->fallback_count == 0;
    for (size_t i = 0; i < of_row->fallback_count; i++) {
        const struct fallback *fallback = &of_row->fallbacks[i];
        if (!placed && !fallback->when) {
            recipe->fallbacks[recipe->fallback_count++] = back;
            placed = true;
        }
        if (fallback->supersedes || changes(&fallback->settings, &recipe->settings))
            recipe->fallbacks[recipe->fallback_count++] = *fallback;
    }
    if (!placed)
        recipe->fallbacks[recipe->fallback_count++] = back;
}

static const struct recipe *recipe_of(const struct language *row,
                                      const struct version_recipe *version, struct arena *arena)
{
    const struct settings *own = &row->recipe->settings, *added = &version->settings;
    if (!changes(added, own))
        return row->recipe; /* so that the two share what is cached */
    struct recipe *recipe = arena_calloc(arena, 1, sizeof *recipe);
    *recipe = *row->recipe;
    struct setting *all = arena_calloc(arena, own->count + added->count, sizeof *all);
    memcpy(mempcpy(all, own->items, own->count * sizeof *all), added->items,
           added->count * sizeof *all);
    recipe->settings = (struct settings){all, own->count + added->count};
    set_fallbacks(recipe, row->recipe, back_to_row(row, version, arena), arena);

    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, row->recipe->digest.hex);
    hash_text(&hash, version->key);
    recipe->digest = hash_finish(&hash);
    return recipe;
}

void versions_make(struct language *language, struct arena *arena)
{
    size_t count = language->recipe->version_count;
    struct language *versions = arena_calloc(arena, count, sizeof *versions);
    language->versions = versions;
    language->version_count = count;
    for (size_t i = 0; i < count; i++) {
        const struct version_recipe *version = &language->recipe->versions[i];
        versions[i] = *language;
        versions[i].version = version->key;
        versions[i].name = name_of(language, version, arena);
        versions[i].recipe = recipe_of(language, version, arena);
    }
}
