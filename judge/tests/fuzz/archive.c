/* Packs the names in each input as a zip and as a tar, and reads them as `judge batch` reads a
 * class's download. No name may lead out of the archive, and no file may go missing unexplained.
 *
 * An input has a member on each line: a file, a folder that ends in "/", or NAME>TARGET for a
 * symbolic link. libarchive is not instrumented, so mutating whole archives would find little. */
#include "base/files/archive.h"
#include "base/text/text.h"
#include "batch/discover/plan.h"
#include "batch/discover/scan.h"
#include "tests/fuzz/scratch.h"

#include <archive.h>
#include <archive_entry.h>
#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_MEMBERS = 12 };

static struct problem *const problems[] = {
    &(struct problem){
        .id = "shark", .title = "아기 상어", .aliases = (const char *const[]){"16236", NULL}},
    &(struct problem){.id = "A"},
    &(struct problem){.id = "hide-and-seek-3"},
};

static void pack_member(struct archive *archive, const char *line)
{
    static const char source[] = "#include \"lib.h\"\nimport lib\n";
    AUTO_FREE char *name = xmemdup(line, strcspn(line, ">"));
    const char *arrow = strchr(line, '>');
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, name);
    archive_entry_set_perm(entry, 0644);
    if (arrow) {
        archive_entry_set_filetype(entry, AE_IFLNK);
        archive_entry_copy_symlink(entry, arrow + 1);
    } else if (text_ends_with(name, "/")) {
        archive_entry_set_filetype(entry, AE_IFDIR);
    } else {
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)strlen(source));
    }
    if (*name && archive_write_header(archive, entry) >= ARCHIVE_WARN)
        archive_write_data(archive, source, (size_t)archive_entry_size(entry));
    archive_entry_free(entry);
}

static void pack(const char *path, int format, const struct strlist *lines)
{
    unlink(path); /* see scratch_write */
    struct archive *archive = archive_write_new();
    if (archive_write_set_format(archive, format) != ARCHIVE_OK ||
        archive_write_open_filename(archive, path) != ARCHIVE_OK)
        abort();
    for (size_t i = 0; i < lines->count && i < MAX_MEMBERS; i++)
        pack_member(archive, lines->items[i]);
    archive_write_free(archive);
}

static bool is_text(const char *name)
{
    return *name && text_is_utf8(name, strlen(name));
}

static bool stays_inside(const char *path)
{
    AUTO_FREE char *framed = xasprintf("/%s/", path);
    return !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
}

/* Such a file is left out on purpose, or listed by its folder. */
static bool is_passed_over(const char *path)
{
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i < parts.count; i++)
        if (path_is_clutter(parts.items[i]) || scan_tool_folder(parts.items[i]))
            return true;
    return false;
}

static void check_member(const struct archive_member *member)
{
    assert(is_text(member->name));
    if (member->kind == MEMBER_REFUSED)
        assert(*member->refusal);
    else
        assert(stays_inside(member->name));
    if (member->kind == MEMBER_LINK && *member->target)
        assert(is_text(member->target) && stays_inside(member->target));
}

/* Gives the names that batch must account for. False if the archive is refused as a whole. */
static bool read_members(const char *path, struct strlist *names)
{
    struct error err;
    struct archive_budget budget = {.max_members = MAX_MEMBERS, .max_bytes = MIB};
    AUTO_CLOSE int fd = file_open(path, &err);
    SCOPED(archive_release) struct archive_reader *reader = archive_open(fd, &budget, &err);
    if (!reader)
        return false;
    struct archive_member member;
    enum archive_step step;
    while ((step = archive_next(reader, &member, &err)) == ARCHIVE_MEMBER) {
        check_member(&member);
        if (member.kind != MEMBER_FOLDER && !is_passed_over(member.name))
            strlist_add(names, member.name);
    }
    return step == ARCHIVE_END;
}

static bool is_listed(const struct inventory *inventory, const char *name)
{
    for (size_t i = 0; i < inventory->count; i++)
        if (strcmp(inventory->files[i].path, name) == 0)
            return true;
    return false;
}

static bool is_picked(const struct plan *plan, const struct found_file *file)
{
    for (const struct pick *pick = plan->picks; pick && pick < plan->picks + plan->pick_count;
         pick++)
        for (size_t i = 0; i < pick->file_count; i++)
            if (pick->files[i].file == file)
                return true;
    return false;
}

static void check_pick(const struct plan *plan, size_t index, size_t graded)
{
    const struct pick *pick = &plan->picks[index];
    assert(pick->submitter < plan->submitter_count && pick->problem < graded);
    assert(pick->file_count > 0 && pick->files[0].file->language);
    for (size_t i = 0; i < pick->file_count; i++)
        assert(is_text(pick->files[i].name) && stays_inside(pick->files[i].name));
    for (const struct pick *other = plan->picks; other < pick; other++)
        assert(other->submitter != pick->submitter || other->problem != pick->problem);
}

static void check_plan(struct inventory *inventory, size_t graded, int name_level)
{
    SCOPED(problem_names_free) struct problem_names known = {0};
    for (size_t i = 0; i < COUNT_OF(problems); i++)
        problem_names_add(&known, problems[i], i < graded);
    const struct plan_options options = {
        .problems = &known, .input_name = "download", .name_level = name_level, .graded = problems};
    AUTO_STRLIST struct strlist notes = {0};
    SCOPED(plan_free) struct plan plan = plan_make(inventory, &options, &notes);
    for (size_t i = 0; i < plan.submitter_count; i++) {
        assert(is_text(plan.submitters[i].name));
        for (size_t other = 0; other < i; other++)
            assert(strcmp(plan.submitters[other].name, plan.submitters[i].name) != 0);
    }
    for (size_t i = 0; i < plan.pick_count; i++)
        check_pick(&plan, i, graded);
    for (size_t i = 0; i < inventory->count; i++)
        if (!inventory->files[i].folder) /* an empty one holds nothing to account for */
            assert(is_picked(&plan, &inventory->files[i]) == !inventory->files[i].reason);
}

static void check_download(int format, const struct strlist *lines, size_t graded, int name_level)
{
    AUTO_FREE char *path = scratch_join("download");
    AUTO_STRLIST struct strlist names = {0};
    pack(path, format, lines);
    if (!read_members(path, &names))
        return;
    struct error err;
    SCOPED(inventory_release)
    struct inventory *inventory =
        inventory_take(path, &(struct inventory_options){.names = &(struct decoder){0}}, &err);
    assert(inventory);
    for (size_t i = 0; i < names.count; i++)
        assert(is_listed(inventory, names.items[i]));
    check_plan(inventory, graded, name_level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_FREE char *text = xmemdup(data, size);
    AUTO_STRLIST struct strlist lines = {0};
    strlist_split(&lines, text, "\n");
    /* The length picks the options, so that an input holds nothing but names. */
    size_t graded = 1 + size % 2;
    int name_level = (int)(size % 3);
    check_download(ARCHIVE_FORMAT_ZIP, &lines, graded, name_level);
    check_download(ARCHIVE_FORMAT_TAR_GNUTAR, &lines, graded, name_level);
    return 0;
}
