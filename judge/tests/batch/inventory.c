#include "tests/suite.h"

#include "batch/discover/inventory.h"

#include <string.h>
#include <unistd.h>

TEST(a_file_swapped_for_a_link_is_not_read)
{
    struct error err;
    const char *path = scratch_file("class/ann.c", "mine");
    SCOPED(inventory_release)
    struct inventory *inventory = inventory_take(
        scratch_path("class"), &(struct inventory_options){.names = &(struct decoder){0}}, &err);
    ASSERT_OK(inventory != NULL);
    AUTO_BUFFER struct buffer content = {0};
    ASSERT_OK(inventory_read(inventory, inventory->files, &content, &err));
    ck_assert_str_eq(content.data, "mine");

    const char *key = scratch_file("key.c", "best");
    ck_assert(unlink(path) == 0 && symlink(key, path) == 0);
    ck_assert(!inventory_read(inventory, inventory->files, &content, &err));
    ASSERT_CONTAINS(err.message, "changed");
}
