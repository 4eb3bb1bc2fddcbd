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

void *judge_allocate(long count, long size)
{
    void *memory = count < 0 ? NULL : calloc(count + 1, size);
    if (!memory)
        fail("cannot allocate an argument");
    return memory;
}

/* Runs before any constructor of the submission can print or read. */
static void take_streams(void)
{
    size_t size = 0, capacity = 0;
    for (ssize_t count = 1; count > 0; size += count > 0 ? count : 0) {
        if (size == capacity && !(input = (char *)realloc(input, (capacity = 2 * size + 4096) + 1)))
            fail("cannot hold the input");
        count = syscall(SYS_read, 0, input + size, capacity - size);
    }
    input[size] = '\0';
    next = input;
    syscall(SYS_lseek, 0, 0L, SEEK_SET);
    answer = fdopen(syscall(SYS_dup, 1), "w");
    long nowhere = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
    if (!answer || syscall(SYS_dup3, nowhere, 1, 0) != 1)
        fail("cannot set stdout aside");
}

__attribute__((section(".preinit_array"), used)) static void (*first)(void) = take_streams;

static char *take(const char *ends)
{
    size_t length = strcspn(next, ends);
    char *text = (char *)judge_allocate(length, 1);
    memcpy(text, next, length);
    next += length;
    return text;
}

static void skip_to_word(void)
{
    next += strspn(next, " \t\r\n");
    if (!*next)
        fail("the input ends too soon");
}

char *judge_read_string(void)
{
    skip_to_word();
    return take(" \t\r\n");
}

char *judge_read_line(void)
{
    if (next > input && next[-1] != '\n') {
        next += strspn(next, " \t\r");
        next += *next == '\n';
    }
    char *line = take("\n");
    next += *next == '\n';
    size_t length = strlen(line);
    if (length > 0 && line[length - 1] == '\r')
        line[length - 1] = '\0';
    return line;
}

long long judge_read_long(void)
{
    skip_to_word();
    return strtoll(next, &next, 10);
}

long long judge_read_int(void)
{
    return judge_read_long();
}

double judge_read_double(void)
{
    skip_to_word();
    return strtod(next, &next);
}

long long judge_read_bool(void)
{
    skip_to_word();
    long long value = strchr("tT1", *next) != NULL;
    next += strcspn(next, " \t\r\n");
    return value;
}

void judge_write_string(const char *text)
{
    fputs(text ? text : "(null)", answer);
}

void judge_write_line(const char *text)
{
    judge_write_string(text);
}

void judge_write_long(long long number)
{
    fprintf(answer, "%lld", number);
}

void judge_write_int(long long number)
{
    judge_write_long(number);
}

void judge_write_double(double number)
{
    fprintf(answer, "%.12f", number);
}

void judge_write_bool(long long truth)
{
    judge_write_string(truth ? "true" : "false");
}

void judge_finish(void)
{
    _exit(fclose(answer) == 0 ? 0 : 125);
}

#ifdef __cplusplus
}
#endif
