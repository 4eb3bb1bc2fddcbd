#include "model/source.h"

#include "tests/suite.h"

#include <sys/stat.h>
#include <unistd.h>

static struct error err;

TEST(loads_a_folder_without_its_clutter)
{
    scratch_file("p/main.py", "1");
    scratch_file("p/lib/util.py", "22");
    scratch_file("p/.DS_Store", "");
    scratch_file("p/__pycache__/main.pyc", "");
    ck_assert_int_eq(chmod(scratch_file("p/run", ""), 0755), 0);
    SCOPED(source_free) struct source source = {0};
    ASSERT_OK(source_load(&source, scratch_path("p"), &err));
    ck_assert_uint_eq(source.count, 3);
    ck_assert_str_eq(source_find(&source, "lib/util.py")->data, "22");
    ck_assert(source_find(&source, "run")->executable);

    source_add(&source, "main.py", "333", 3);
    ck_assert_uint_eq(source.count, 3);
    ck_assert_str_eq(source_find(&source, "main.py")->data, "333");
}

TEST(refuses_what_is_no_program)
{
    SCOPED(source_free) struct source source = {0};
    ck_assert(!source_load(&source, scratch_path(""), &err));
    ASSERT_CONTAINS(err.message, "has no files");

    ck_assert_int_eq(mkfifo(scratch_path("pipe.c"), 0600), 0);
    ck_assert(!source_load(&source, scratch_path("pipe.c"), &err));

    ck_assert_int_eq(truncate(scratch_file("big.c", ""), SOURCE_MAX_BYTES + 1), 0);
    ck_assert(!source_load(&source, scratch_path("big.c"), &err));
    ASSERT_CONTAINS(err.message, "at most 64");

    scratch_file("loop/a.c", "");
    ck_assert_int_eq(symlink(".", scratch_path("loop/again")), 0);
    ck_assert(!source_load(&source, scratch_path("loop"), &err));
    ASSERT_CONTAINS(err.message, "levels");
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
}

TEST(decodes_text_as_it_was_saved)
{
    static const char cp949[] = "// \xc7\xd1\r\na\rb\r\n";
    AUTO_BUFFER struct buffer text = {0};
    source_decode(&(struct decoder){0}, "a.c", cp949, strlen(cp949), &text);
    ck_assert_str_eq(buffer_text(&text), "// 한\na\rb\n");
}
