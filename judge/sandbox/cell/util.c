#include "sandbox/cell/util.h"

#include "sandbox/cell/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

char *format_into(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= size) {
        errno = ENAMETOOLONG;
        die("name %s", buffer);
    }
    return buffer;
}

char *copy_of(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        die("allocate memory");
    return copy;
}

int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

bool is_within(const char *path, const char *dir)
{
    size_t length = strlen(dir);
    return strncmp(path, dir, length) == 0 && (path[length] == '/' || !path[length]);
}

const char *read_text(int dir, const char *name, char *buffer, size_t size)
{
    ssize_t length = -1;
    int fd = openat(dir, name, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        length = read(fd, buffer, size - 1);
        close(fd);
    }
    buffer[MAX(length, 0)] = '\0';
    return buffer;
}

bool write_text(int dir, const char *name, const char *text)
{
    int fd = openat(dir, name, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool written = write(fd, text, strlen(text)) >= 0;
    close(fd);
    return written;
}

int64_t number_after(const char *text, const char *key)
{
    for (const char *at = strstr(text, key); at; at = strstr(at + 1, key))
        if (at == text || at[-1] == '\n')
            return strtoll(at + strlen(key), NULL, 10);
    return 0;
}

bool make_parents(int dir, const char *path)
{
    char *prefix = PATH("%s", path);
    for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdirat(dir, prefix, 0755) < 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}
