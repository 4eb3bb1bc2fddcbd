#include "language/source/executable.h"

#include "base/files/file.h"

#include <elf.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"
#define REBUILD "; submit its source, or build it for this Linux machine"

enum { MAX_SHEBANG = 256, SNIFF_BYTES = 512 };

static const struct format {
    const char *magic;
    const char *objection;
} foreign_formats[] = {
    {"MZ", "this is a Windows program" REBUILD},
    {"\xcf\xfa\xed\xfe", "this is a macOS program" REBUILD},
    {"\xce\xfa\xed\xfe", "this is a macOS program" REBUILD},
    {"\xca\xfe\xba\xbe", "this is a macOS program or a compiled Java class; submit its source"},
};

static bool starts_with(const struct source_file *file, const char *magic)
{
    return strncmp(file->data, magic, strlen(magic)) == 0;
}

static const struct format *foreign_format(const struct source_file *file)
{
    /* Source text may start with "MZ" too. */
    if (!memchr(file->data, 0, file->size < SNIFF_BYTES ? file->size : SNIFF_BYTES))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++)
        if (starts_with(file, foreign_formats[i].magic))
            return &foreign_formats[i];
    return NULL;
}

bool executable_is_binary(const struct source_file *file)
{
    return starts_with(file, ELFMAG) || foreign_format(file);
}

const char *executable_objection(const struct source_file *file)
{
    /* The linker's name for the judge's own ELF header. */
    extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");
    const struct format *foreign = foreign_format(file);
    if (foreign)
        return foreign->objection;
    if (!starts_with(file, ELFMAG))
        return "this is not an executable";
    ElfW(Ehdr) header;
    if (file->size < sizeof header)
        return "this executable is cut short";
    memcpy(&header, file->data, sizeof header);
    if (header.e_ident[EI_DATA] != own_header.e_ident[EI_DATA] ||
        header.e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        header.e_machine != own_header.e_machine)
        return "this executable is for another kind of processor" REBUILD;
    if (header.e_type != ET_EXEC && header.e_type != ET_DYN)
        return "this is an object or core file, not a linked executable";
    if (header.e_phoff > file->size ||
        (size_t)header.e_phnum * header.e_phentsize > file->size - header.e_phoff)
        return "this executable is cut short";
    return NULL;
}

char *executable_interpreter(const struct source_file *file)
{
    const char *line = file->data + (starts_with(file, BOM) ? strlen(BOM) : 0);
    if (strncmp(line, "#!", 2) != 0)
        return NULL;
    AUTO_FREE char *command = xmemdup(line + 2, strnlen(line + 2, MAX_SHEBANG));
    command[strcspn(command, "\n")] = '\0';
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, command, " \t\r");
    if (words.count == 0)
        return NULL;
    if (strcmp(path_basename(words.items[0]), "env") == 0)
        for (size_t i = 1; i < words.count; i++)
            if (words.items[i][0] != '-' && !strchr(words.items[i], '='))
                return xstrdup(words.items[i]);
    return xstrdup(words.items[0]);
}

bool executable_interpreter_exists(const char *name)
{
    static const char *const dirs[] = {"/usr/local/bin", "/usr/bin", "/bin"};
    for (size_t i = 0; i < COUNT_OF(dirs); i++) {
        AUTO_FREE char *path = path_join(dirs[i], name);
        AUTO_FREE char *dir = path_dirname(path);
        if (strcmp(dir, dirs[i]) == 0 && access(path, X_OK) == 0)
            return true;
    }
    return false;
}
