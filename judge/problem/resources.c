#include "problem/resources.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <string.h>

static bool any_names(const struct source *source, const char *name)
{
    for (size_t i = 0; i < source->count; i++)
        if (text_has_word(source->files[i].data, name))
            return true;
    return false;
}

/* Where a resource belongs; NULL if it is there already, or not needed. */
static struct source *place_for(const char *name, struct source *source, struct source *headers)
{
    if (source_find(source, name) || source_find(headers, name))
        return NULL;
    if (any_names(source, name) || any_names(headers, name))
        return headers;
    AUTO_FREE char *stem = path_stem(name);
    bool is_alike = strcmp(path_extension(name), path_extension(source->files[0].name)) == 0;
    return is_alike && any_names(source, stem) ? source : NULL;
}

bool resources_add_named(const struct problem *problem, struct source *source,
                         struct source *headers, struct error *err)
{
    for (bool added = problem->resources && source->count > 0; added;) {
        added = false;
        for (const char *const *path = problem->resources; *path; path++) {
            struct source *place = place_for(path_basename(*path), source, headers);
            AUTO_BUFFER struct buffer text = {0};
            if (!place)
                continue;
            if (!file_read(*path, SOURCE_MAX_BYTES, &text, err))
                return false;
            source_add(place, path_basename(*path), buffer_text(&text), text.size);
            added = true;
        }
    }
    return true;
}
