#include "grade/run/call.h"

#include "base/files/file.h"
#include "grade/run/outcome.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool call_check_input(const struct signature *signature, int input_fd, struct buffer *encoded,
                      struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    struct error why;
    if (!fd_read_at(input_fd, 0, SIZE_MAX, &text))
        return error_errno(err, FAULT_JUDGE, "cannot read an input");
    if (!call_read_arguments(signature, &text, encoded, &why))
        return error_set(err, FAULT_REQUEST, "%s; the input must hold: %s", why.message,
                         signature->stdin_text);
    return true;
}

bool call_input_has_two_readings(const struct signature *signature, int input_fd)
{
    AUTO_BUFFER struct buffer text = {0}, quoted = {0}, plain = {0};
    struct error ignored;
    if (!signature_uses(signature, VALUE_STRING) && !signature_uses(signature, VALUE_CHAR))
        return false;
    if (!fd_read_at(input_fd, 0, SIZE_MAX, &text) || !memchr(buffer_text(&text), '"', text.size))
        return false;
    if (!call_read_arguments(signature->unquoted, &text, &plain, &ignored))
        return false;
    return !call_read_arguments(signature, &text, &quoted, &ignored) || quoted.size != plain.size ||
           memcmp(buffer_text(&quoted), buffer_text(&plain), plain.size) != 0;
}

bool call_begin(struct call *call, const struct signature *signature, const struct program *program,
                struct file_set *files, struct sandbox_request *request, struct error *err)
{
    enum driver_input wanted = program_driver_input(program);
    if (wanted == DRIVER_NONE)
        return true;
    call->signature = signature;
    struct error why;
    if (!call_check_input(signature, request->stdin_fd, &call->arguments, &why))
        return error_set(err, FAULT_PROBLEM, "the input does not fit the problem's signature\n%s",
                         why.message); /* which quotes the input, and so is not in the first line */
    if (wanted == DRIVER_TEXT)
        return true;
    AUTO_CLOSE int fd = fd_from_memory(buffer_text(&call->arguments), call->arguments.size);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold the arguments in memory");
    file_set_add(files, "judge-arguments", fd);
    request->files = files->files;
    request->file_count = files->count;
    call->encoded = true;
    return true;
}

bool call_end(struct call *call, const struct sandbox_limits *limits, struct sandbox_result *run,
              struct error *err)
{
    if (!call->encoded)
        return true;
    AUTO_BUFFER struct buffer text = {0};
    if (outcome_is_exit(run)) {
        if (!fd_read_at(run->stdout_fd, 0, SIZE_MAX, &call->result))
            return error_errno(err, FAULT_JUDGE, "cannot read the function's result");
        call->outcome =
            call_write_result(call->signature, &call->result, (size_t)limits->output_bytes, &text);
    }
    run->output_exceeded |= call->outcome == CALL_TOO_LONG;
    close_fd(&run->stdout_fd);
    run->stdout_fd =
        fd_from_memory(buffer_text(&text), call->outcome <= CALL_FOREIGN ? text.size : 0);
    if (run->stdout_fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold the function's result in memory");
    return true;
}

const char *call_fault(const struct call *call)
{
    if (call->outcome == CALL_ENDLESS)
        return call->signature->result.type == VALUE_TREE_NODE
                   ? "a tree with a cycle, or of more than a million nodes"
                   : "a list with a cycle, or of more than a million nodes";
    if (call->outcome == CALL_GARBLED)
        return call->result.size == 0 ? "no result, since it ended the program"
                                      : "a result that cannot be read";
    /* The text of None may well be the right string. Tests that are text accept that. */
    if (call->outcome == CALL_MISSHAPEN ||
        (call->outcome == CALL_FOREIGN && call->signature->quotes))
        return "a value of another type";
    return NULL;
}

/* False if the text is not a value of the function's type. */
static bool read_result(const struct signature *signature, int fd, struct buffer *encoded)
{
    AUTO_BUFFER struct buffer text = {0};
    return fd >= 0 && fd_read_at(fd, 0, SIZE_MAX, &text) &&
           call_read_result(signature, &text, encoded);
}

void call_explain(struct call *call, int answer_fd, int output_fd, bool by_checker,
                  struct test_result *result)
{
    const struct signature *signature = call->signature;
    if (!signature || (!call->encoded && !read_result(signature, output_fd, &call->result)))
        return;
    AUTO_BUFFER struct buffer message = {0}, given = {0}, answer = {0}, expected = {0};
    bool shortened = false;
    if (call->outcome <= CALL_FOREIGN)
        shortened = call_show_result(signature, &call->result, &given);
    else
        buffer_puts(&given, call_fault(call));
    if (!by_checker && read_result(signature, answer_fd, &answer))
        shortened |= call_show_result(signature, &answer, &expected);
    bool look_alike = strcmp(buffer_text(&given), buffer_text(&expected)) == 0;

    call_show_arguments(signature, &call->arguments, &message);
    buffer_printf(&message, " gave %s", buffer_text(&given));
    bool is_of_other_type = call->outcome <= CALL_FOREIGN && call_fault(call);
    if (is_of_other_type && (look_alike || expected.size == 0))
        buffer_printf(&message, " (%s)", call_fault(call));
    if (expected.size > 0)
        buffer_printf(&message, ", expected %s", expected.data);
    if (result->message && (shortened || look_alike || expected.size == 0))
        buffer_printf(&message, "; %s", result->message);
    free(result->message);
    result->message = buffer_take(&message);
}

char *call_text(const struct call *call)
{
    if (!call->signature)
        return NULL;
    struct buffer text = {0};
    call_show_arguments(call->signature, &call->arguments, &text);
    return buffer_take(&text);
}

void call_free(struct call *call)
{
    buffer_free(&call->arguments);
    buffer_free(&call->result);
}
