#include "problem/cases/test_data.h"

#include "base/files/file.h"
#include "problem/cases/test_text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 * KIB };

/* Writes the text with each CRLF or CR as a line feed, changing it in place. */
static bool write_clean(int to, struct buffer *text, bool *after_cr)
{
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        char byte = text->data[i];
        if (byte != '\n' || !*after_cr)
            text->data[size++] = (char)(byte == '\r' ? '\n' : byte);
        *after_cr = byte == '\r';
    }
    return fd_write_all(to, buffer_text(text), size);
}

static bool copy_bytes(int from, int64_t offset, int to)
{
    AUTO_BUFFER struct buffer chunk = {0};
    bool after_cr = false;
    do {
        buffer_truncate(&chunk, 0);
        if (!fd_read_at(from, offset, CHUNK_BYTES, &chunk) || !write_clean(to, &chunk, &after_cr))
            return false;
        offset += (int64_t)chunk.size;
    } while (chunk.size > 0);
    return true;
}

static bool fill_and_seal(int from, unsigned quirks, int copy)
{
    if (!copy_bytes(from, quirks & QUIRK_BOM ? 3 : 0, copy))
        return false;
    if (fcntl(copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) < 0)
        return false;
    return lseek(copy, 0, SEEK_SET) == 0;
}

static bool bytes_matter(const struct problem *problem)
{
    return problem->comparison.mode == COMPARE_EXACT || problem->comparison.space_sensitive ||
           problem->format->exact_test_files;
}

/* The default encoding is only a guess, which is not made where every byte counts. */
static bool converts_tests(const struct problem *problem)
{
    if (problem->format->exact_test_files)
        return false;
    return problem->encoding || !bytes_matter(problem);
}

static enum test_text kind_of(const char *path)
{
    struct error ignored; /* reported when the file is opened for the test */
    AUTO_CLOSE int fd = path ? file_open(path, &ignored) : -1;
    return fd < 0 ? TEST_TEXT_UTF8 : test_text_scan(fd).kind;
}

/* Whether the file, if there is one, can be had as UTF-8. */
static bool is_text(struct decoder *decoder, const char *what, const char *path)
{
    enum test_text kind = kind_of(path);
    if (kind == TEST_TEXT_UTF8 || kind == TEST_TEXT_BINARY)
        return kind == TEST_TEXT_UTF8;
    struct error ignored;
    AUTO_CLOSE int fd = file_open(path, &ignored);
    AUTO_BUFFER struct buffer text = {0};
    return fd >= 0 && test_text_convert(decoder, what, fd, &text);
}

/* Appends the file as UTF-8, if it is to be converted. An answer often repeats bytes of its input,
 * so neither is converted from the problem's encoding unless the other is text too. */
static bool convert(const struct problem *problem, int fd, enum test_text kind, const char *partner,
                    struct buffer *text)
{
    struct decoder decoder = {.encoding = problem->encoding};
    if (kind == TEST_TEXT_UTF8)
        return false;
    if (kind == TEST_TEXT_OTHER && !is_text(&decoder, "", partner))
        return false;
    return test_text_convert(&decoder, "", fd, text);
}

static int cannot_copy(const char *path, struct error *err)
{
    error_format(err, FAULT_JUDGE, errno, "cannot convert %s to plain UTF-8", path);
    return -1;
}

/* `partner` is the other file of the same test, or NULL. */
static int open_clean(const struct problem *problem, const char *path, const char *partner,
                      unsigned unwanted, struct error *err)
{
    AUTO_CLOSE int fd = file_open(path, err);
    if (fd < 0 || !converts_tests(problem))
        return TAKE_FD(fd);
    struct test_scan scan = test_text_scan(fd);
    if (scan.kind == TEST_TEXT_BINARY)
        return TAKE_FD(fd);
    AUTO_BUFFER struct buffer text = {0};
    if (convert(problem, fd, scan.kind, partner, &text)) {
        close_fd(&fd);
        fd = fd_from_memory(buffer_text(&text), text.size);
        if (fd < 0)
            return cannot_copy(path, err);
        scan = test_text_scan(fd);
    } else if (scan.kind == TEST_TEXT_MARKED) {
        return TAKE_FD(fd); /* binary data that happens to start like a byte order mark */
    }
    if (bytes_matter(problem) || !(scan.quirks & unwanted))
        return TAKE_FD(fd);

    AUTO_CLOSE int copy = memfd_create("test", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy < 0 || !fill_and_seal(fd, scan.quirks, copy))
        return cannot_copy(path, err);
    return TAKE_FD(copy);
}

static unsigned unwanted_in_answers(const struct problem *problem)
{
    bool built_in = problem->checker_count == 0 && !problem->interactor.path;
    return built_in ? QUIRK_CR : QUIRK_ANY;
}

int test_data_input(const struct problem *problem, const char *path, struct error *err)
{
    return open_clean(problem, path, NULL, QUIRK_ANY, err);
}

int test_data_answer(const struct problem *problem, const char *path, struct error *err)
{
    return open_clean(problem, path, NULL, unwanted_in_answers(problem), err);
}

int test_data_test_input(const struct problem *problem, const struct test_case *test,
                         struct error *err)
{
    return open_clean(problem, test->input_path, test->answer_path, QUIRK_ANY, err);
}

int test_data_test_answer(const struct problem *problem, const struct test_case *test,
                          struct error *err)
{
    return open_clean(problem, test->answer_path, test->input_path, unwanted_in_answers(problem),
                      err);
}

static bool has_other_text(const struct test_case *test)
{
    return kind_of(test->input_path) == TEST_TEXT_OTHER ||
           kind_of(test->answer_path) == TEST_TEXT_OTHER;
}

int test_data_output(const struct problem *problem, const struct test_case *test, int answer_fd,
                     int output_fd)
{
    if (!test || !converts_tests(problem) || test_text_scan(output_fd).kind != TEST_TEXT_OTHER)
        return -1;
    if (!has_other_text(test) || test_text_scan(answer_fd).kind != TEST_TEXT_UTF8)
        return -1;
    AUTO_BUFFER struct buffer text = {0};
    if (!test_text_convert(&(struct decoder){.encoding = problem->encoding}, "", output_fd, &text))
        return -1;
    return fd_from_memory(buffer_text(&text), text.size);
}

char *test_data_warning(const struct problem *problem, const struct test_case *test)
{
    if (!converts_tests(problem)) {
        if (!has_other_text(test))
            return NULL;
        if (problem->format->exact_test_files)
            return xstrdup("the test is not UTF-8, and a package's tests are used byte for byte");
        return xstrdup("the test is not UTF-8, and is used byte for byte; to have it "
                       "converted, " ENCODING_ADVICE);
    }
    struct decoder decoder = {.encoding = problem->encoding};
    bool input_is_text = is_text(&decoder, "the input", test->input_path);
    bool answer_is_text = is_text(&decoder, "the answer", test->answer_path);
    bool converted = input_is_text && answer_is_text;
    if (decoder.failed)
        return xstrdup(decoder.warning);
    if (converted && *decoder.warning)
        return xasprintf("%s; utf-8 keeps a test's bytes as they are", decoder.warning);
    return NULL;
}
