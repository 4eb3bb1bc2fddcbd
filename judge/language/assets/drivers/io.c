/* Input and output for the C and C++ drivers. It is compiled apart from the submission, so that
 * none of the submission's macros reach it. It makes system calls by number, since a submission's
 * global named read, open or dup would take the place of the library's function. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

static char *input, *next;
static FILE *answer;

static void fail(const char *cause)
{
    fprintf(stderr, "judge driver: %s\n", cause);
    _exit(125);
}

void __sanitizer_print_stack_trace(void) __attribute__((weak));

/* Under the sanitizers, keeps a block reachable, so that it is not taken for a leak. */
void *judge_keep(const void *block)
{
    static struct kept {
        const void *block;
        struct kept *earlier;
    } *volatile latest;
    struct kept *kept = __sanitizer_print_stack_trace ? (struct kept *)malloc(sizeof *kept) : NULL;
    if (kept) {
        kept->block = block;
        kept->earlier = latest;
        latest = kept;
    }
    return (void *)block;
}

/* Zeroed, with room for one more. */
void *judge_allocate(long count, long size)
{
    void *memory = count < 0 ? NULL : calloc(count + 1, size);
    if (!memory)
        fail("cannot allocate an argument");
    return judge_keep(memory);
}

/* Runs before any constructor of the submission can print or read. */
static void take_streams(void)
{
    long source = 0;
    size_t size = 0, capacity = 0;
    /* {{#encoded}} */
    if ((source = syscall(SYS_openat, AT_FDCWD, "judge-arguments", O_RDONLY)) < 0)
        fail("cannot open the arguments");
    /* {{/encoded}} */
    for (ssize_t count = 1; count > 0; size += count > 0 ? count : 0) {
        if (size == capacity && !(input = (char *)realloc(input, (capacity = 2 * size + 4096) + 1)))
            fail("cannot hold the input");
        count = syscall(SYS_read, source, input + size, capacity - size);
    }
    input[size] = '\0';
    next = input;
    /* {{^encoded}} */
    syscall(SYS_lseek, 0, 0L, SEEK_SET);
    /* {{/encoded}}{{#encoded}} */
    syscall(SYS_close, source);
    /* {{/encoded}} */
    answer = fdopen(syscall(SYS_dup, 1), "w");
    long nowhere = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
    if (!answer || syscall(SYS_dup3, nowhere, 1, 0) != 1)
        fail("cannot set stdout aside");
}

__attribute__((section(".preinit_array"), used)) static void (*first)(void) = take_streams;

static char *take(size_t length)
{
    next += length;
    return (char *)memcpy(judge_allocate(length, 1), next - length, length);
}

long long judge_read_long(void)
{
    return strtoll(next, &next, 10);
}

double judge_read_double(void)
{
    return strtod(next, &next);
}

void judge_finish(void)
{
    _exit(fclose(answer) == 0 ? 0 : 125);
}

/* {{#encoded}} */
char *judge_read_bytes(long length)
{
    next++;
    return take(length);
}

/* Takes the next word if it is "null". */
int judge_read_null(void)
{
    next += *next == '\n';
    if (*next != 'n')
        return 0;
    next += 4;
    return 1;
}

void judge_end_input(void)
{
    free(input);
}

void judge_write_word(const char *word)
{
    fprintf(answer, "%s\n", word);
}

void judge_write_long(long long number)
{
    fprintf(answer, "%lld\n", number);
}

void judge_write_char(long long code)
{
    judge_write_long(code & 255);
}

void judge_write_bool(long long truth)
{
    judge_write_long(truth != 0);
}

void judge_write_double(double number)
{
    fprintf(answer, "%.17g\n", number);
}

void judge_write_bytes(const char *bytes, long length)
{
    judge_write_long(length);
    fwrite(bytes, 1, length, answer);
    fputc('\n', answer);
}

/* Writes the number, as a value of another type, only if no integer equals it. */
int judge_write_fraction(long double number)
{
    char text[40];
    if (number >= -9223372036854775808.0L && number < 9223372036854775808.0L &&
        number == (long long)number)
        return 0;
    snprintf(text, sizeof text, "%.15Lg", number);
    if (!strchr(text, '.')) /* it must not look whole */
        snprintf(text, sizeof text, "%.21Lg", number);
    judge_write_word("?");
    judge_write_bytes(text, strlen(text));
    return 1;
}

void judge_write_string(const char *text)
{
    if (text)
        judge_write_bytes(text, strlen(text));
    else
        judge_write_word("?\n6\n(null)");
}
/* {{/encoded}}{{^encoded}} For a user's own template, which reads and writes the test's text. */
char *judge_read_string(void)
{
    next += strspn(next, " \t\r\n");
    return take(strcspn(next, " \t\r\n"));
}

char *judge_read_line(void)
{
    if (next > input && next[-1] != '\n') {
        next += strspn(next, " \t\r");
        next += *next == '\n';
    }
    size_t length = strcspn(next, "\n");
    char *line = take(length);
    next += *next == '\n';
    if (length > 0 && line[length - 1] == '\r')
        line[length - 1] = '\0';
    return line;
}

long long judge_read_int(void) { return judge_read_long(); }
long long judge_read_bool(void) { return strchr("tT1", *judge_read_string()) != NULL; }
void judge_write_string(const char *text) { fputs(text ? text : "(null)", answer); }
void judge_write_line(const char *text) { judge_write_string(text); }
void judge_write_long(long long number) { fprintf(answer, "%lld", number); }
void judge_write_int(long long number) { judge_write_long(number); }
void judge_write_double(double number) { fprintf(answer, "%.12f", number); }
void judge_write_bool(long long truth) { judge_write_string(truth ? "true" : "false"); }
/* {{/encoded}} */

#ifdef __cplusplus
}
#endif
