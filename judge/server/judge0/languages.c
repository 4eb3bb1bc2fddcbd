#include "server/judge0/languages.h"

#include "base/asset.h"
#include "base/formats/yaml.h"
#include "language/language.h"

#include <string.h>

#define DIGITS "0123456789"

static bool read_row(struct judge0_languages *languages, const struct yaml_node *node,
                     struct error *err)
{
    static const char *const keys[] = {"ids", "language", "name", "tool", "file", "form", NULL};
    static const char *const forms[] = {[JUDGE0_SOURCE] = "source",
                                        [JUDGE0_TEXT] = "text",
                                        [JUDGE0_EXECUTABLE] = "executable",
                                        [JUDGE0_MULTI_FILE] = "multi-file",
                                        NULL};
    struct judge0_language row = {0};
    int form = JUDGE0_SOURCE;
    if (!yaml_check_keys(node, keys, err) ||
        !yaml_string(yaml_get(node, "language"), &row.language, err) ||
        !yaml_string(yaml_get(node, "name"), &row.name, err) ||
        !yaml_string(yaml_get(node, "tool"), &row.tool, err) ||
        !yaml_string(yaml_get(node, "file"), &row.file, err) ||
        !yaml_choice(yaml_get(node, "form"), forms, &form, err))
        return false;
    row.form = (enum judge0_form)form;
    const struct yaml_node *ids = yaml_get(node, "ids");
    for (size_t i = 0; i < ids->count; i++) {
        if (!yaml_integer(ids->items[i], 1, INT32_MAX, &row.id, err))
            return false;
        *ARENA_PUSH(&languages->arena, languages->rows, languages->count) = row;
    }
    return true;
}

bool judge0_languages_load(struct judge0_languages *languages, struct error *err)
{
    const struct asset *asset = asset_find("server/judge0/languages.yaml");
    const struct yaml_node *list =
        yaml_load_text(&languages->arena, asset->name, asset->data, asset->size, err);
    for (size_t i = 0; list && i < list->count; i++)
        if (!read_row(languages, list->items[i], err))
            return false;
    return list != NULL;
}

const struct judge0_language *judge0_language_find(const struct judge0_languages *languages,
                                                   int64_t id)
{
    for (size_t i = 0; i < languages->count; i++)
        if (languages->rows[i].id == id)
            return &languages->rows[i];
    return NULL;
}

/* Adds the first number with a dot in what the toolchain says of itself, if it is installed. */
static void add_version(const char *id, struct strlist *words)
{
    struct error ignored;
    const struct language *language = language_find(id, &ignored);
    const struct toolchain_info *toolchain =
        language ? language_toolchain(language, &ignored) : NULL;
    const char *at = toolchain ? toolchain->version : "";
    while ((at = strpbrk(at, DIGITS))) {
        size_t length = strspn(at, DIGITS ".");
        if (memchr(at, '.', length - 1)) {
            strlist_addf(words, "%.*s", (int)length, at);
            return;
        }
        at += length;
    }
}

json_t *judge0_language_to_json(const struct judge0_language *language)
{
    AUTO_STRLIST struct strlist words = {0};
    if (language->tool)
        strlist_add(&words, language->tool);
    if (language->form == JUDGE0_SOURCE)
        add_version(language->language, &words);
    AUTO_FREE char *detail = strlist_join(&words, " ");
    json_t *name =
        words.count ? json_sprintf("%s (%s)", language->name, detail) : json_text(language->name);
    return json_pack("{s:I, s:o}", "id", (json_int_t)language->id, "name", name);
}
