/* Holds the comparisons to their model. An input is a byte of settings, a byte that places the
 * texts about the end of a window, the expected text, a byte 1, and the actual text. */
#include "base/files/file.h"
#include "base/text/text.h"
#include "compare/reader.h"
#include "tests/compare/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct model_text pad(struct buffer *text, size_t padding, const char *from, const char *to)
{
    memset(buffer_reserve(text, padding), '0', padding);
    text->size = padding;
    buffer_append(text, from, (size_t)(to - from));
    return (struct model_text){text->data, text->data + text->size};
}

static bool is_showable(const char *text)
{
    return text_is_utf8(text, strlen(text)) && !strpbrk(text, "\n\r\033");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *texts = (const char *)data + 2, *end = (const char *)data + size;
    const char *divide = size > 2 ? memchr(texts, 1, size - 2) : NULL;
    if (!divide)
        return -1;
    struct comparison rules = {
        .mode = data[0] & 3,
        .ignore_case = data[0] & 4,
        .space_sensitive = data[0] & 8,
        .absolute_tolerance = data[0] & 16 ? 0.5 : -1,
        .relative_tolerance = data[0] & 32 ? 1e-9 : -1,
        .hex_floats = data[0] & 64,
    };
    size_t padding = data[1] >= 240 ? READER_WINDOW - 2 * (255 - data[1]) : 0;
    AUTO_BUFFER struct buffer expected = {0};
    AUTO_BUFFER struct buffer actual = {0};
    bool matches = model_matches(&rules, pad(&expected, padding, texts, divide),
                                 pad(&actual, padding, divide + 1, end));

    AUTO_CLOSE int expected_fd = fd_from_memory(expected.data, expected.size);
    AUTO_CLOSE int actual_fd = fd_from_memory(actual.data, actual.size);
    struct difference difference;
    struct error err;
    if (!compare_files(&rules, expected_fd, actual_fd, &difference, &err) ||
        difference.found == matches || difference.actual_offset > (int64_t)actual.size ||
        difference.actual_offset < 0 || !is_showable(difference.message) ||
        !is_showable(difference.expected_line) || !is_showable(difference.actual_line))
        abort();

    /* Ignoring prompts has no model, but must accept whatever is right with them counted. */
    if (rules.mode != COMPARE_TOKENS && rules.mode != COMPARE_FLOATS)
        return 0;
    struct comparison lenient = comparison_ignoring_prompts(&rules);
    if (!compare_files(&lenient, expected_fd, actual_fd, &difference, &err))
        abort();
    if (matches && difference.found)
        abort();
    return 0;
}
