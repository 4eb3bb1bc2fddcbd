#include "base/text/terminal.h"

#include "base/system/host.h"
#include "base/text/text.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { REDRAW_US = 50000 };

static pthread_mutex_t status_lock = PTHREAD_MUTEX_INITIALIZER;
static bool status_shown;
static int64_t status_drawn_us;

static bool is_terminal(FILE *stream)
{
    const char *term = getenv("TERM");
    return !(term && strcmp(term, "dumb") == 0) && isatty(fileno(stream));
}

const char *terminal_style(FILE *stream, enum style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m",   [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_GOOD] = "\033[1;32m", [STYLE_BAD] = "\033[1;31m", [STYLE_WARN] = "\033[1;33m",
        [STYLE_ODD] = "\033[1;35m",
    };
    const char *no_color = getenv("NO_COLOR");
    return (no_color && *no_color) || !is_terminal(stream) ? "" : codes[style];
}

void terminal_puts(FILE *stream, const char *text)
{
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, strlen(text), true, &safe);
    fputs(buffer_text(&safe), stream);
}

/* A status that wrapped could not be erased, so it is cut to the terminal's width. */
static void fit_to_width(char *line)
{
    struct winsize window;
    size_t columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    for (size_t end = strlen(line); end > 0 && text_width(line) >= columns; line[end] = '\0')
        while (end > 0 && utf8_is_continuation(line[--end]))
            continue;
}

void terminal_progress(const char *format, ...)
{
    if (!is_terminal(stderr))
        return;
    pthread_mutex_lock(&status_lock);
    int64_t now = host_now_us();
    if (!status_shown || now - status_drawn_us >= REDRAW_US) {
        char text[512];
        va_list values;
        va_start(values, format);
        vsnprintf(text, sizeof text, format, values);
        va_end(values);
        AUTO_FREE char *line = text_printable(text);
        fit_to_width(line);
        fflush(stdout);
        fprintf(stderr, "\r%s\033[K", line);
        status_shown = true;
        status_drawn_us = now;
    }
    pthread_mutex_unlock(&status_lock);
}

static void erase_status(void)
{
    if (status_shown)
        fputs("\r\033[K", stderr);
    status_shown = false;
}

void terminal_progress_clear(void)
{
    pthread_mutex_lock(&status_lock);
    erase_status();
    pthread_mutex_unlock(&status_lock);
}

void terminal_note(const char *format, ...)
{
    char text[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, strlen(text), true, &safe);

    pthread_mutex_lock(&status_lock);
    erase_status();
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, buffer_text(&safe));
    pthread_mutex_unlock(&status_lock);
}
