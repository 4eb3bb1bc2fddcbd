#include "grade/run/evidence.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "grade/run/working_folder.h"

#include <string.h>

enum { MAX_BYTES = 2048, MAX_LINES = 24, LINES_BEFORE = 3, MAX_FILES = 10 };

/* How much of the data fits in the given bytes and lines, ending between characters. */
static size_t head_length(const char *data, size_t size, size_t max_bytes, int max_lines)
{
    size_t length = 0, line_end = 0;
    for (int lines = 0; length < size && length < max_bytes && lines < max_lines; length++) {
        if (data[length] == '\n') {
            lines++;
            line_end = length + 1;
        }
    }
    if (length < size && line_end > length / 2)
        return line_end;
    for (int back = 0; back < 3 && length < size && utf8_is_continuation(data[length]); back++)
        length--;
    return length;
}

/* The same from the end. */
static size_t tail_length(const char *data, size_t size, size_t max_bytes, int max_lines)
{
    size_t length = 0, line_start = 0;
    for (int lines = 0; length < size && length < max_bytes; length++) {
        if (data[size - 1 - length] == '\n') {
            line_start = length;
            if (++lines > max_lines)
                return length;
        }
    }
    if (length < size && line_start > 0)
        return line_start;
    for (int on = 0; on < 3 && length > 0 && utf8_is_continuation(data[size - length]); on++)
        length--;
    return length;
}

static void note_gap(struct buffer *out, int64_t bytes, const char *where)
{
    if (bytes > 0)
        buffer_printf(out, "%s... %s %s\n",
                      out->size && out->data[out->size - 1] != '\n' ? "\n" : "",
                      units_size(bytes).text, where);
}

char *excerpt_of_file(int fd, int64_t offset)
{
    AUTO_BUFFER struct buffer text = {0};
    int64_t start = 0;
    fd_read_at(fd, 0, MAX_BYTES + 1, &text);
    size_t length = head_length(text.data, text.size, MAX_BYTES, MAX_LINES);
    if (offset >= (int64_t)length && length < text.size) {
        int64_t from = offset > MAX_BYTES ? offset - MAX_BYTES : 0;
        buffer_truncate(&text, 0);
        fd_read_at(fd, from, (size_t)(offset - from), &text);
        start = offset - (int64_t)tail_length(text.data, text.size, MAX_BYTES / 8, LINES_BEFORE);
        buffer_truncate(&text, 0);
        fd_read_at(fd, start, MAX_BYTES + 1, &text);
        length = head_length(text.data, text.size, MAX_BYTES / 2, 3 * LINES_BEFORE);
    }
    struct buffer out = {0};
    note_gap(&out, start, "before");
    text_escape(text.data, length, true, &out);
    note_gap(&out, fd_size(fd) - start - (int64_t)length, "more");
    return buffer_take(&out);
}

char *excerpt_of_log(const char *data, size_t size)
{
    if (size == 0)
        return NULL;
    size_t head = head_length(data, size, MAX_BYTES / 2, MAX_LINES / 2);
    size_t tail = tail_length(data + head, size - head, MAX_BYTES / 2, MAX_LINES / 2);
    struct buffer out = {0};
    text_escape(data, head, true, &out);
    if (head + tail < size)
        buffer_puts(&out, data[head - 1] == '\n' ? "...\n" : "\n...\n");
    text_escape(data + size - tail, tail, true, &out);
    return buffer_take(&out);
}

void evidence_add_output(int answer_fd, int output_fd, struct test_result *result)
{
    struct evidence *evidence = &result->evidence;
    if (result->verdict == VERDICT_WA && !evidence->expected && fd_size(answer_fd) > 0)
        evidence->expected = excerpt_of_file(answer_fd, 0);
    if (!evidence->actual && output_fd >= 0 &&
        (result->verdict == VERDICT_WA || fd_size(output_fd) > 0))
        evidence->actual = excerpt_of_file(output_fd, 0);
}

static void add_given_files(const struct test_case *test, struct evidence *evidence)
{
    SCOPED(file_set_free) struct file_set given = {0};
    struct error ignored; /* the run has met it too, and is a JE */
    working_folder_add_test(&given, test, &ignored);
    for (size_t i = 0; i < given.count && evidence->file_count < MAX_FILES; i++) {
        const struct sandbox_file *file = &given.files[i];
        if (file->fd >= 0)
            *ARRAY_PUSH(evidence->files, evidence->file_count) =
                (struct file_excerpt){text_printable(file->name), excerpt_of_file(file->fd, 0)};
    }
}

void evidence_add_setup(const struct problem *problem, const struct trial_case *input,
                        struct evidence *evidence)
{
    AUTO_FREE char *command = test_command(input->test, input->args);
    if (command)
        evidence->command = excerpt_of_log(command, strlen(command));
    add_given_files(input->test, evidence);
    if (input->input_fd >= 0)
        evidence->input = excerpt_of_file(input->input_fd, 0);
    if (problem->input_name)
        evidence->input_file = xstrdup(problem->input_name);
}
