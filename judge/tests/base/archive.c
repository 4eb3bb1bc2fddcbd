#include "tests/suite.h"

#include "base/files/archive.h"
#include "base/files/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct packed {
    const char *name, *content, *symlink, *hardlink;
    size_t zeros;
    bool executable;
};

#define PACK(name, ...) pack(name, (const struct packed[]){__VA_ARGS__, {0}})

static void pack_member(struct archive *archive, const struct packed *member)
{
    size_t size = member->content ? strlen(member->content) : member->zeros;
    AUTO_FREE char *zeros = xcalloc(1, size + 1);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, member->name);
    archive_entry_set_filetype(entry, member->symlink ? AE_IFLNK : AE_IFREG);
    archive_entry_set_perm(entry, member->executable ? 0755 : 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    if (member->symlink)
        archive_entry_copy_symlink(entry, member->symlink);
    if (member->hardlink)
        archive_entry_copy_hardlink(entry, member->hardlink);
    ck_assert_int_ge(archive_write_header(archive, entry), ARCHIVE_WARN);
    archive_write_data(archive, member->content ? member->content : zeros, size);
    archive_entry_free(entry);
}

static const char *pack(const char *name, const struct packed *members)
{
    const char *path = scratch_path(name);
    struct archive *archive = archive_write_new();
    ck_assert_int_eq(archive_write_set_format_filter_by_ext(archive, name), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (; members->name; members++)
        pack_member(archive, members);
    archive_write_free(archive);
    return path;
}

static bool unpack(const char *path, struct strlist *warnings, struct error *err)
{
    struct archive_budget budget = {.max_members = 5, .max_bytes = MIB};
    ck_assert_int_eq(mkdir(scratch_path("out"), 0755), 0);
    return archive_unpack(path, scratch_path("out"), &budget, NULL, warnings, err);
}

static void assert_file(const char *name, const char *content)
{
    struct error err;
    AUTO_BUFFER struct buffer text = {0};
    ASSERT_OK(file_read(scratch_path(name), MIB, &text, &err));
    ck_assert_str_eq(buffer_text(&text), content);
}

static const char *const formats[] = {"a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz"};

TEST_EACH(unpacks_files_and_inner_links, formats)
{
    struct error err;
    ck_assert_uint_eq(archive_suffix_length(formats[_i]), strlen(formats[_i]) - 1);
    ASSERT_OK(unpack(PACK(formats[_i], {"g2/1.in", .symlink = "../g1/1.in"}, {"./g1/1.in", "one"},
                          {"run", "x", .executable = true}, {"g3", .symlink = "g2"}),
                     NULL, &err));
    ck_assert_int_eq(rename(scratch_path("out"), scratch_path("moved")), 0);
    assert_file("moved/g3/1.in", "one");
    ck_assert_int_eq(access(scratch_path("moved/run"), X_OK), 0);
    ck_assert_int_ne(access(scratch_path("moved/g1/1.in"), X_OK), 0);
}

TEST_EACH(names_become_composed_utf8, formats)
{
    struct error err;
    ASSERT_OK(unpack(PACK(formats[_i], {"김/a", "utf-8"}, {"\xB1\xE8/b", "cp949"},
                          {"\u1100\u1175\u11B7/c", "decomposed"}),
                     NULL, &err));
    assert_file("out/김/a", "utf-8");
    assert_file("out/김/b", "cp949");
    assert_file("out/김/c", "decomposed");
}

TEST(backslashes_part_folders_in_a_zip)
{
    struct error err;
    ASSERT_OK(unpack(PACK("a.zip", {"\xB1\xE8\\a.c", "x"}), NULL, &err));
    assert_file("out/김/a.c", "x");
}

TEST(the_top_itself_is_no_member)
{
    struct error err;
    ASSERT_OK(unpack(PACK("a.zip", {"/"}, {"./"}, {"a", "x"}), NULL, &err));
    assert_file("out/a", "x");
}

TEST(hard_links_and_repeats_give_the_content)
{
    struct error err;
    ASSERT_OK(unpack(PACK("a.tar", {"d/a", "old"}, {"d/a", "new"}, {"d/a", .hardlink = "d/a"},
                          {"e/b", .hardlink = "d/a"}),
                     NULL, &err));
    assert_file("out/e/b", "new");
}

static const struct {
    const char *archive;
    struct packed member;
} escapes[] = {
    {"a.tar", {"../escaped", "x"}},
    {"a.zip", {"a/../../escaped", "x"}},
    {"a.zip", {"..\\escaped", "x"}},
    {"a.zip", {"C:\\escaped", "x"}},
    {"a.tar", {"/dev/null/escaped", "x"}},
    {"a.tar", {"link", .symlink = "/dev/null"}},
    {"a.zip", {"d/link", .symlink = "../../out"}},
    {"a.tar", {"link", .hardlink = "../a.tar"}},
};

TEST_EACH(leaves_out_what_would_leave, escapes)
{
    struct error err;
    AUTO_STRLIST struct strlist warnings = {0};
    AUTO_STRLIST struct strlist names = {0};
    ASSERT_OK(
        unpack(PACK(escapes[_i].archive, escapes[_i].member, {"kept", "x"}), &warnings, &err));
    ck_assert_uint_eq(warnings.count, 1);
    ASSERT_CONTAINS(warnings.items[0], "leaves the archive");
    ASSERT_OK(dir_list(scratch_path("out"), &names, &err));
    ck_assert_uint_eq(names.count, 1);
    ck_assert(!file_is_regular(scratch_path("escaped")));
}

TEST(a_refusal_is_an_error_without_a_list_for_it)
{
    struct error err;
    ck_assert(!unpack(PACK("a.tar", {"../escaped", "x"}), NULL, &err));
    ASSERT_CONTAINS(err.message, "a.tar: ../escaped: its path leaves the archive");
}

TEST(links_do_not_add_up_to_a_way_out)
{
    struct error err;
    scratch_file("secret", "x");
    ASSERT_OK(unpack(PACK("a.tar", {"d/top", .symlink = ".."}, {"l", .symlink = "d/top/../secret"}),
                     NULL, &err));
    ck_assert(!file_is_regular(scratch_path("out/l")));
}

TEST(nothing_is_written_through_a_link)
{
    struct error err;
    ck_assert(!unpack(
        PACK("a.tar", {"a/b/top", .symlink = "../.."}, {"a/b/top/l", .symlink = "../../../x"}),
        NULL, &err));
    ASSERT_CONTAINS(err.message, "clashes");
}

TEST_EACH(refuses_a_bomb, formats)
{
    struct error err;
    ck_assert(!unpack(PACK(formats[_i], {"a", .zeros = 700 * KIB}, {"b", .zeros = 700 * KIB}), NULL,
                      &err));
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
    ASSERT_CONTAINS(err.message, "unpacks to more than the limit of 1");
}

TEST(refuses_too_many_members)
{
    struct error err;
    ck_assert(!unpack(PACK("a.zip", {"1"}, {"2"}, {"3"}, {"4"}, {"5"}, {"6"}), NULL, &err));
    ASSERT_CONTAINS(err.message, "limit of 5 files");
}

TEST_EACH(refuses_one_that_was_cut_off, formats)
{
    struct error err;
    struct stat status;
    const char *path = PACK(formats[_i], {"a", "x"}, {"b", .zeros = 300 * KIB});
    ck_assert_int_eq(stat(path, &status), 0);
    ck_assert_int_eq(truncate(path, status.st_size / 2), 0);
    ck_assert(!unpack(path, NULL, &err));
    ASSERT_CONTAINS(err.message, "damaged");
}
