/* The convention of CMS. A checker exits with 0 whatever it decides. The first line of its standard
 * output is the share of the test's points, and that of its standard error the message. */
#include "grade/protocols/protocol.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <errno.h>
#include <string.h>

#define STAFF_PREFIX "ADMIN_MESSAGE:"

static const struct {
    const char *key, *text;
} stock_messages[] = {
    {"translate:success", "the output is right"},
    {"translate:partial", "the output is partly right"},
    {"translate:wrong", "the output is wrong"},
};

static enum checker_decision decide(const struct sandbox_result *end)
{
    return end->exit_code == 0 ? CHECKER_ACCEPTS : CHECKER_FAILS;
}

/* CMS shows contestants the first line alone. */
static void read_messages(const char *log, struct test_result *result)
{
    AUTO_BUFFER struct buffer first = {0}, rest = {0};
    AUTO_STRLIST struct strlist lines = {0};
    buffer_append(&first, log, strcspn(log, "\r\n"));
    strlist_split(&lines, log + first.size, "\r\n");
    for (size_t i = 0; i < COUNT_OF(stock_messages); i++) {
        if (strcmp(buffer_text(&first), stock_messages[i].key) != 0)
            continue;
        buffer_truncate(&first, 0);
        buffer_puts(&first, stock_messages[i].text);
    }
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (text_starts_with(line, STAFF_PREFIX))
            line += strlen(STAFF_PREFIX);
        buffer_printf(&rest, "%s\n", line + strspn(line, " "));
    }
    protocol_set_message(&result->message, &first);
    protocol_set_message(&result->judge_message, &rest);
}

static bool read_feedback(const struct checker_run *run, struct test_result *result,
                          struct error *err)
{
    AUTO_BUFFER struct buffer printed = {0};
    if (!fd_read_at(run->end->stdout_fd, 0, KIB, &printed))
        return error_errno(err, FAULT_JUDGE, "cannot read the checker's score");
    buffer_truncate(&printed, strcspn(buffer_text(&printed), "\n"));
    read_messages(buffer_text(&run->end->stderr_text), result);
    if (!protocol_read_score(run, buffer_text(&printed), (struct score_syntax){.is_share = true},
                             result, err))
        return false;
    result->has_score = result->score < 1; /* a pass-fail group takes no score */
    return protocol_judge_by_score(run, result, err);
}

const struct protocol protocol_cms = {
    .arguments = (const char *const[]){"input", "answer", "output", NULL},
    .decide = decide,
    .read_feedback = read_feedback,
};
