#include "language/table/recipe.h"

#include "tests/suite.h"

#include <stdlib.h>

static struct error err;

static void use_table(const char *text)
{
    scratch_file("judge/languages.yaml", text);
    setenv("XDG_CONFIG_HOME", scratch_path(""), 1);
}

static const char *detect(const char *name, const char *data, size_t size)
{
    SCOPED(source_free) struct source source = {0};
    source_add(&source, name, data, size ? size : strlen(data));
    const struct language *language = language_detect(&source, &err);
    return language ? language->id : "none";
}

static const struct {
    const char *name, *id;
} names[] = {
    {"C", "c"},
    {"c99", "c"},
    {"c11", "c"},
    {"cpp17", "cpp"},
    {"cpp23", "cpp"},
    {"C++ 20", "cpp"},
    {"python3", "python"},
    {"Python 3.12", "python"},
    {"pypy3", "pypy"},
    {"python2", "python2"},
    {"python2.7", "python2"},
    {"Python 2", "python2"},
    {"java11", "java"},
    {"nodejs", "javascript"},
    {"golang", "go"},
    {"rust2021", "rust"},
    {"C#", "csharp"},
    {"scala3", "scala"},
    {"ts", "typescript"},
};

TEST_EACH(finds_other_judges_names, names)
{
    const struct language *language = language_find(names[_i].name, &err);
    ASSERT_OK(language);
    ck_assert_str_eq(language->id, names[_i].id);
}

/* A job is stored with the id of its language. */
TEST(finds_each_row_by_its_id)
{
    for (const struct language *const *row = language_table(&err); *row; row++)
        ck_assert_str_eq(language_find((*row)->id, &err)->id, (*row)->id);
}

static const struct {
    const char *name, *version;
} versions[] = {
    {"c", NULL},          {"c99", "99"},        {"C++ 20", "20"},      {"gnu++-03", "03"},
    {"c++2a", "20"},      {"cpp19", NULL},      {"gcc12.2", NULL},     {"java17", NULL},
    {"rust2018", "2018"}, {"Delphi", "delphi"}, {"delphi7", "delphi"}, {"f77", "77"},
    {"fortran77", "77"},  {"f90", NULL},
};

TEST_EACH(finds_the_version_in_a_name, versions)
{
    const struct language *language = language_find(versions[_i].name, &err);
    ASSERT_OK(language);
    ck_assert_pstr_eq(language->version, versions[_i].version);
    ck_assert_ptr_eq(language->row, language_find(language->id, &err));
}

TEST(a_row_without_fallbacks_has_only_the_users_versions)
{
    use_table("cpp: {fallbacks: []}\nc: {fallbacks: [], versions: {99: {set: {std: -std=c99}}}}\n"
              "rust: {versions: {2015: null}}\n");
    ck_assert_ptr_null(language_find("cpp20", &err)->version);
    ck_assert_ptr_null(language_find("c17", &err)->version);
    ck_assert_ptr_null(language_find("rust2015", &err)->version);
    ck_assert_uint_eq(language_find("c99", &err)->recipe->fallback_count, 0);
}

static const char *const unknown_names[] = {"cobol", "f#", "", "17"};

TEST_EACH(lists_the_languages_for_an_unknown_name, unknown_names)
{
    ck_assert_ptr_null(language_find(unknown_names[_i], &err));
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
    ASSERT_CONTAINS(err.message, "c, cpp, python");
}

static const struct {
    const char *id, *name, *data;
    size_t size;
} files[] = {
    {"c", "a.c", ""},
    {"cpp", "a.C", ""},
    {"cpp", "[백준] 1번.CPP", ""},
    {"c", "MZ.c", "MZ x;"},
    {"binary", "a.cpp", "\177ELF"},
    {"binary", "a.exe", "MZ\0\0", 4},
    {"none", "a.txt", "print(1)"},
    {"python", "a", "#!/usr/bin/env -S python3.11 -u\r\n"},
    {"javascript", "a", "\xef\xbb\xbf#!/usr/bin/node\n"},
    {"script", "a.sh", "#!/bin/sh\n"},
    {"bash", "a.sh", "read a b\n"},
    {"script", "a", "#!/usr/bin/env bash\n"},
    {"none", "build.sh", "set -e\ng++ -O2 a.cpp\n"},
    {"script", "a.pl", "#!/usr/bin/perl -p\n"},
    {"perl", "a.pl", "print $a ? f(1) :-1;\nsgn($x) ? 1\n:-$y;"},
    {"none", "a.pl", ":- initialization(main).\n"},
    {"none", "a.pl", "% sums\nmain :-\n    write(7).\n"},
    {"script", "a.pl", "#!/usr/bin/env swipl\nmain :- write(7).\n"},
    {"script", "a.lua", "#!/usr/bin/lua5.1\n"},
    {"r", "a.r", ""},
    {"none", "main.d", "main.o: main.c /usr/include/stdc-predef.h \\\n add.h\n"},
    {"none", "main.d", "CMakeFiles/sum.dir/main.cpp.o: \\\r\n main.cpp\r\n"},
    {"none", "sum.d", "/home/ann/target/debug/sum: /home/ann/src/main.rs\n"},
    {"d", "a.d", "// From: sum.c\nvoid main() {}"},
    {"d", "a.d", "import std.stdio : readln,\n writeln;"},
    {"fortran", "SUM.FOR", ""},
    {"python2", "a.py2", ""},
    {"python2", "a.py", "#!/usr/bin/env python2\nprint(1)"},
    {"python2", "a.py", "#!/usr/bin/python\nimport sys\nprint len(sys.stdin.read())"},
    {"python2", "a.py", "print(int(raw_input()))"},
    {"python", "a.py", "#!/usr/bin/python3\nprint raw_input()"},
    {"python", "a.py", "print 'a slip in Python 3'"},
    {"python", "a.py", "raw_input = input\nprint(raw_input())"},
    {"python", "a.py", "# print raw_input()\ns = '''\nprint xrange'''"},
    {"python", "a.py", "from sys import stdin\nsay = print\nsay(stdin.read())"},
};

TEST_EACH(detects, files)
{
    ck_assert_str_eq(detect(files[_i].name, files[_i].data, files[_i].size), files[_i].id);
}

TEST(prefers_a_folders_sources_to_what_was_built_from_them)
{
    SCOPED(source_free) struct source source = {0};
    source_add(&source, "a.out", "\177ELF", 4);
    source_add(&source, "gen.py", "", 0);
    source_add(&source, "x.cc", "", 0);
    source_add(&source, "y.cpp", "", 0);
    ck_assert_str_eq(language_detect(&source, &err)->id, "cpp");
}

TEST(a_folder_is_in_a_secondary_language_only_if_in_no_other)
{
    SCOPED(source_free) struct source source = {0};
    source_add(&source, "a.hs", "", 0);
    source_add(&source, "b.hs", "", 0);
    ck_assert_str_eq(language_detect(&source, &err)->id, "haskell");
    source_add(&source, "check.c", "", 0);
    ck_assert_str_eq(language_detect(&source, &err)->id, "c");
}

TEST(a_whole_row_of_the_users_goes_before_a_secondary_one)
{
    use_table("kotlin: {extensions: [.kt], run: x}\n"
              "pascal: {like: c, extensions: [.pas]}\n"
              "ratfor: {run: x, extensions: [.r]}\n"
              "ghci: {run: x, aliases: [haskell], shebangs: [ruby]}\n"
              "ml: {run: x}\n"
              "d: {time: {factor: 2}}\n");
    const struct language *kotlin = language_find("kotlin", &err);
    ASSERT_OK(kotlin);
    ck_assert(kotlin->time_factor == 1 && !kotlin->hello && !kotlin->recipe->toolchain.commands);
    ck_assert_str_eq(language_find("pascal", &err)->recipe->toolchain.commands[0], "gcc");
    ck_assert_str_eq(detect("a.R", "", 0), "ratfor");
    ck_assert_str_eq(detect("a", "#!/usr/bin/ruby\n", 0), "ghci");
    ck_assert_str_eq(language_find("haskell", &err)->id, "ghci");
    ck_assert_str_eq(language_find("ml", &err)->id, "ml");
    /* A part of a row is merged, and a built-in row stays like the built-in one. */
    ck_assert(language_find("d", &err)->time_factor == 2 && language_find("d", &err)->hello);
    ck_assert_ptr_nonnull(language_find("scala", &err)->recipe->memory_reports);
}

TEST(merges_the_users_rows)
{
    use_table("python: {time: {factor: 5}}\n"
              "clang: {like: cpp, toolchain: {commands: [clang++]}}\n"
              "fast: {like: pypy, extensions: [.py3]}\n");
    const struct language *python = language_find("python", &err);
    ASSERT_OK(python);
    ck_assert_double_eq(python->time_factor, 5);
    ck_assert_int_eq(python->time_extra_ms, 2000);
    ck_assert_double_eq(language_find("fast", &err)->time_factor, 5);
    ck_assert_str_eq(language_find("c++", &err)->id, "cpp");
    ck_assert_str_eq(detect("a.cpp", "", 0), "cpp");
    ck_assert_str_eq(detect("a.py3", "", 0), "fast");
}

/* Rows that are not named may come anywhere. */
static void assert_order(const char *expected)
{
    AUTO_STRLIST struct strlist ids = {0}, named = {0};
    strlist_split(&named, expected, " ");
    const struct language *const *rows = language_table(&err);
    ASSERT_OK(rows);
    for (; *rows; rows++)
        if (strlist_contains(&named, (*rows)->id))
            strlist_add(&ids, (*rows)->id);
    AUTO_FREE char *order = strlist_join(&ids, " ");
    ck_assert_str_eq(order, expected);
}

TEST(puts_the_users_rows_last_as_they_are_written)
{
    use_table("zig: {like: c}\npython: {threads: 2}\nada: {run: x}\n");
    assert_order("c cpp python pypy python2 java javascript rust go binary script zig ada");
}

TEST(sorts_rows_by_their_order)
{
    use_table("zig: {like: c, order: 15}\npython: {order: 0}\n");
    assert_order("python c zig cpp pypy python2 java javascript rust go binary script");
}

TEST(knows_the_files_and_reports_of_every_row)
{
    use_table("zig: {run: x, headers: [.lh], tool_folders: [rocks], crash_reports: ['zig: ']}\n"
              "fast: {like: pypy}\n");
    ck_assert(language_is_header("a.HPP") && language_is_header("a.lh"));
    ck_assert(!language_is_header("a.c"));
    ck_assert(language_is_by_product("Main.class") && !language_is_by_product("a.out"));
    ck_assert(language_is_tool_folder("node_modules") && language_is_tool_folder("rocks"));
    ck_assert(!language_is_tool_folder("src"));
    ck_assert(language_reports_crash("goroutine 1 [running]:") && language_reports_crash("zig: x"));
    ck_assert(!language_reports_crash("expected 3"));
    ck_assert_str_eq(language_implemented_by(language_find("pypy", &err))->id, "python");
    ck_assert_ptr_null(language_implemented_by(language_find("fast", &err)));
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"c:\n  complie: x", "languages.yaml:2:3:"},
    {"zig: {extensions: [.zig]}", "needs a `run` command"},
    {"zig: {run: x, extensions: [zig]}", "starts with a dot"},
    {"zig: {run: '{tol} x'}", "{tol} is not under `set`"},
    {"Zig 5: {run: x}", "lower case"},
    {"a: {like: b}\nb: {like: a}", "like itself"},
    {"a: {like: cobol}", "no language has the id \"cobol\""},
    {"c: {time: {factor: 0}}", "above 0"},
    {"c: {function: {append: missing.tmpl}}", "missing.tmpl"},
    {"c: {syntax: {raw_quotes: [[a, b], [c]]}}", "an opening and a closing mark"},
    {"c: 3", "languages.yaml:1:4:"},
    {"- c", "a row for each language"},
};

TEST_EACH(explains_a_mistake_in_the_users_table, mistakes)
{
    use_table(mistakes[_i].text);
    ck_assert_ptr_null(language_table(&err));
    ASSERT_CONTAINS(err.message, mistakes[_i].message);
}

static const struct {
    const char *id;
    int64_t stated_mib, allowed_mib;
} memory_limits[] = {
    {"java", 4, 76},  {"java", 256, 528}, {"javascript", 4, 80}, {"python", 4, 40},
    {"pypy", 4, 136}, {"c", 4, 4},        {"cpp", 4, 4},         {"cpp", 1, 3},
    {"rust", 1, 4},   {"go", 256, 256},   {"binary", 1, 1},
};

TEST_EACH(a_memory_limit_covers_the_runtimes_floor, memory_limits)
{
    const struct language *language = language_find(memory_limits[_i].id, &err);
    ASSERT_OK(language);
    ck_assert_int_eq(language_memory_limit(language, memory_limits[_i].stated_mib * MIB),
                     memory_limits[_i].allowed_mib * MIB);
}
