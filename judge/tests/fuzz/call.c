/* Reads each input as a problem's `signature`, `input` and `args`, and after a line "---" as bytes
 * that are tried as a test's input, its answer, and what a driver wrote. */
#include "input/call/call.h"
#include "input/input.h"

#include <assert.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_bytes(const struct signature *signature, const struct buffer *bytes)
{
    struct error err;
    AUTO_BUFFER struct buffer arguments = {0}, answer = {0}, text = {0}, shown = {0};
    if (call_read_arguments(signature, bytes, &arguments, &err))
        call_show_arguments(signature, &arguments, &shown);
    call_write_result(signature, bytes, MAX_TEXT_BYTES, &text);
    call_show_result(signature, bytes, &shown);
    assert(!memchr(buffer_text(&shown), '\n', shown.size));
    if (call_read_result(signature, bytes, &answer))
        assert(call_write_result(signature, &answer, SIZE_MAX, &text) == CALL_RETURNED);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char rule[] = "\n---\n";
    const char *start = (const char *)data, *split = memmem(data, size, rule, strlen(rule));
    AUTO_ARENA struct arena arena = {0};
    struct error err;
    const struct yaml_node *file =
        split ? yaml_load_text(&arena, "", start, split - start, &err) : NULL;
    const struct yaml_node *function = yaml_get(file, "signature"), *args = yaml_get(file, "args");
    const struct yaml_node *description = yaml_get(file, "input");
    struct signature_context context = {description ? input_spec_parse(description, &arena, &err)
                                                    : NULL,
                                        args != NULL, &args, args != NULL};
    const struct signature *signature =
        function ? signature_parse(function, &context, &arena, &err) : NULL;
    if (!signature)
        return 0;
    AUTO_BUFFER struct buffer bytes = {0}, input = {0}, arguments = {0};
    buffer_append(&bytes, split + strlen(rule), start + size - split - strlen(rule));
    try_bytes(signature, &bytes);
    if (args && call_input_of(signature, args, &input, &err))
        assert(call_read_arguments(signature, &input, &arguments, &err));
    return 0;
}
