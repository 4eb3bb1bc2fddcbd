/* A program that someone hands in, with what they said about it. */
#pragma once

#include "model/source.h"

/* Whether the program reads and prints by itself, or is a function that a driver calls. */
enum program_style { PROGRAM_STYLE_AUTO, PROGRAM_STYLE_STDIO, PROGRAM_STYLE_FUNCTION };

/* It borrows what it points to. */
struct submission {
    const struct source *source;
    const char *language; /* NULL to detect it */
    const char *entry;    /* NULL to find it */
    enum program_style style;
    /* All the files are the program, as in a problem's own folders. Otherwise they are what someone
     * handed in, perhaps as an archive, and the program is chosen among them. */
    bool as_is;
    const char *version; /* of the language, such as "20", where `language` is only its id */
    /* A lone file is built and run under its own name, and not under the language's usual one. */
    bool keeps_name;
};

/* "stdio" or "function"; NULL for PROGRAM_STYLE_AUTO. */
const char *program_style_name(enum program_style style);
/* The reverse, in any letter case. False for an unknown name. */
bool program_style_parse(const char *name, enum program_style *style);
