#include "tests/suite.h"

#include "base/files/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct error err;

TEST(reads_up_to_a_limit)
{
    const char *path = scratch_file("a", "12345");
    AUTO_BUFFER struct buffer text = {0};
    ck_assert(!file_read(path, 4, &text, &err));
    ASSERT_CONTAINS(err.message, "larger than the limit of 4 B");
    ASSERT_OK(file_read(path, 5, &text, &err));
    ck_assert_str_eq(text.data, "12345");
}

TEST(refuses_a_fifo_without_waiting)
{
    ck_assert_int_eq(mkfifo(scratch_path("fifo"), 0600), 0);
    ck_assert_int_eq(file_open(scratch_path("fifo"), &err), -1);
    ASSERT_CONTAINS(err.message, "not a regular file");
}

TEST(an_atomic_write_leaves_only_the_file)
{
    const char *path = scratch_file("report", "old");
    ASSERT_OK(file_write_atomic(path, "new", 3, 0644, &err));
    AUTO_BUFFER struct buffer text = {0};
    AUTO_STRLIST struct strlist names = {0};
    ASSERT_OK(file_read(path, 9, &text, &err) && dir_list(scratch_path(""), &names, &err));
    ck_assert_str_eq(text.data, "new");
    ck_assert_uint_eq(names.count, 1);
}

TEST(removing_a_tree_follows_no_link)
{
    const char *kept = scratch_file("outside/kept", "x");
    scratch_file("tree/a/b", "x");
    ck_assert_int_eq(symlink(scratch_path("outside"), scratch_path("tree/link")), 0);
    ck_assert(tree_remove(scratch_path("tree")));
    ck_assert(!file_is_directory(scratch_path("tree")));
    ck_assert(file_is_regular(kept));
}

static const struct {
    const char *path, *dir, *extension;
} paths[] = {
    {"a/b.tar.gz", "a", ".gz"}, {"b", ".", ""},         {"/b", "/", ""},
    {"a.d/b/", "a.d", ""},      {"a/.hidden", "a", ""},
};

TEST_EACH(takes_paths_apart, paths)
{
    AUTO_FREE char *dir = path_dirname(paths[_i].path);
    ck_assert_str_eq(dir, paths[_i].dir);
    ck_assert_str_eq(path_extension(paths[_i].path), paths[_i].extension);
}

TEST(within_means_whole_names)
{
    ck_assert(path_is_within("/a/b", "/a"));
    ck_assert(path_is_within("/a", "/a/"));
    ck_assert(path_is_within("/a", "/"));
    ck_assert(!path_is_within("/ab", "/a"));
}
