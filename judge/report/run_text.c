#include "report/run_text.h"

#include "base/text/text.h"
#include "base/text/units.h"
#include "report/result_text.h"

#include <unistd.h>

enum { ANSWER_LINES = 20, ANSWER_BYTES = 2000 };

static void pass_on(FILE *out, const struct buffer *written)
{
    if (!isatty(fileno(out))) {
        fwrite(buffer_text(written), 1, written->size, out);
    } else if (written->size > 0) {
        AUTO_BUFFER struct buffer safe = {0};
        text_escape(written->data, written->size, true, &safe);
        fprintf(out, "%s%s", safe.data, text_ends_with(safe.data, "\n") ? "" : "\n");
    }
    fflush(out);
}

static void print_answer(FILE *out, const struct buffer *answer)
{
    size_t size = 0;
    for (int lines = 0; size < answer->size && size < ANSWER_BYTES && lines < ANSWER_LINES; size++)
        lines += answer->data[size] == '\n';
    while (size > 0 && utf8_is_continuation(answer->data[size]))
        size--;
    AUTO_BUFFER struct buffer start = {0};
    text_repair(answer->data, size, &start);
    if (size < answer->size)
        buffer_printf(&start, "... (%s more)", units_size((int64_t)(answer->size - size)).text);
    report_block(out, "the reference's answer", buffer_text(&start));
}

static void print_verdict(FILE *out, const struct run_result *result)
{
    if (result->verdict == VERDICT_AC && !result->checked)
        fprintf(out, "%sFinished%s, output not checked", terminal_style(out, STYLE_BOLD),
                terminal_style(out, STYLE_PLAIN));
    else
        fprintf(out, "%s%s %s%s", terminal_style(out, verdict_style(result->verdict)),
                verdict_code(result->verdict), verdict_name(result->verdict),
                terminal_style(out, STYLE_PLAIN));
    if (result->verdict != VERDICT_CE && result->verdict != VERDICT_JE)
        fprintf(out, ": time %s, memory %s", units_duration(result->time_ms).text,
                units_size(result->memory_kib * KIB).text);
    fputc('\n', out);
}

void report_run(FILE *out, FILE *notes, const struct run_result *result)
{
    if (result->not_called) {
        report_block(notes, "the function was not called, since the input lacks its arguments",
                     result->input_error);
        return;
    }
    /* Warnings often explain a failure, and are noise beside a success. */
    if (result->verdict != VERDICT_AC && result->compile_output && *result->compile_output) {
        fputs("Compiler output:\n", notes);
        report_indented(notes, result->compile_output, 2);
    }
    pass_on(out, &result->output);
    pass_on(notes, &result->stderr_text);
    fputc('\n', notes);
    print_verdict(notes, result);
    if (result->message)
        report_indented(notes, result->message, 2);
    report_block(notes, "for staff", result->judge_message);
    if (result->verdict == VERDICT_WA && result->expected.data)
        print_answer(notes, &result->expected);
    report_block(notes, "not judged, since this input may be invalid", result->input_error);
    report_hint(notes, result->hint);
}
