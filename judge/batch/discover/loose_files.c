#include "batch/discover/loose_files.h"

#include "base/files/file.h"
#include "language/driver/driver.h"
#include "language/source/includes.h"

#include <string.h>
#include <sys/param.h>

/* Whether it reads input, or could be a function that is given it. */
static bool may_read_input(const struct inventory *inventory, const struct found_file *file)
{
    const struct recipe *recipe = file->language->recipe;
    AUTO_BUFFER struct buffer text = {0};
    struct error ignored; /* reported when the file is graded */
    if (!recipe->driver.reads || recipe->driver.file_count > 0 ||
        !inventory_read(inventory, file, &text, &ignored))
        return true;
    if (memchr(buffer_text(&text), '\0', text.size))
        return true; /* such as UTF-16, in which no pattern would be found */
    return driver_reads_input(recipe, buffer_text(&text));
}

void loose_files_set_aside(struct inventory *inventory)
{
    const char *first = NULL;
    size_t class_length = SIZE_MAX, count = 0;
    for (size_t i = 0; i < inventory->count; i++) {
        const struct found_file *file = &inventory->files[i];
        if (!file->language || language_is_secondary(file->language))
            continue;
        if (count++ == 0)
            first = file->path;
        class_length = MIN(class_length, path_shared_folders(first, file->path));
    }
    for (size_t i = 0; count > 1 && i < inventory->count; i++) {
        struct found_file *file = &inventory->files[i];
        size_t folder_length = (size_t)(path_basename(file->path) - file->path);
        if (!file->language || folder_length >= class_length ||
            strncmp(file->path, first, folder_length) != 0 || may_read_input(inventory, file))
            continue;
        file->language = NULL;
        file->reason = arena_printf(&inventory->arena,
                                    "it reads no input and lies outside %.*s; if it is a "
                                    "submission, give --name-level",
                                    (int)class_length, first);
    }
}
