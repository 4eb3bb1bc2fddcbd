#include "batch/discover/shared_files.h"

#include "base/formats/json.h"
#include "base/hash.h"

#include <stdlib.h>

/* False for a file that is no source, or cannot be read. The latter is told if it is graded. */
static bool digest_text(const struct inventory *inventory, const struct found_file *file,
                        struct digest *digest)
{
    AUTO_BUFFER struct buffer text = {0};
    struct error ignored;
    if (!file->readable || (!file->language && !file->header) || found_is_executable(file) ||
        !inventory_read(inventory, file, &text, &ignored))
        return false;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '\r')
            text.data[size++] = text.data[i];
    while (size > 0 && text.data[size - 1] == '\n')
        size--;
    *digest = digest_of(buffer_text(&text), size);
    return true;
}

/* `digests` is by place in the inventory. Gives from each digest to how many submitters have it. */
static json_t *count_owners(const struct class_files *class, const struct inventory *inventory,
                            const struct digest *digests, size_t *with_sources)
{
    json_t *owners = json_object();
    for (size_t i = 0; i < class->count; i++) {
        AUTO_JSON json_t *own = json_object();
        for (size_t k = 0; k < class->submitters[i].count; k++) {
            const char *digest = digests[class->submitters[i].files[k].file - inventory->files].hex;
            if (!*digest || json_object_get(own, digest))
                continue;
            json_object_set_new(own, digest, json_true());
            json_object_set_new(owners, digest, json_integer(json_get_integer(owners, digest) + 1));
        }
        *with_sources += json_object_size(own) > 0;
    }
    return owners;
}

void shared_files_mark(const struct class_files *class, const struct inventory *inventory,
                       const struct inventory *starter)
{
    AUTO_JSON json_t *handed_out = json_object();
    for (size_t i = 0; starter && i < starter->count; i++) {
        struct digest digest;
        if (digest_text(starter, &starter->files[i], &digest))
            json_object_set_new(handed_out, digest.hex, json_true());
    }
    AUTO_FREE struct digest *digests = xcalloc(inventory->count, sizeof *digests);
    for (size_t i = 0; i < inventory->count; i++)
        digest_text(inventory, &inventory->files[i], &digests[i]);
    size_t with_sources = 0;
    AUTO_JSON json_t *owners = count_owners(class, inventory, digests, &with_sources);
    for (size_t i = 0; i < inventory->count; i++) {
        size_t count = (size_t)json_get_integer(owners, digests[i].hex);
        inventory->files[i].starter = json_object_get(handed_out, digests[i].hex) != NULL;
        inventory->files[i].shared = count >= 2 && 2 * count > with_sources;
    }
}
