/* What the loaders of all formats share. Strings that are `const` live in the problem's arena. */
#pragma once

#include "base/formats/yaml.h"
#include "problem/problem.h"

/* The absolute path, with links resolved in all but its last part, which keeps the name that people
 * chose. The caller frees it. */
char *loader_absolute(const char *path);
/* The path of the entry of a folder that has this name in any letter case, or NULL. An exact match
 * comes first. The caller frees it. */
char *loader_find(const char *dir, const char *name);
/* The absolute path of a file or folder named from problem->dir. If it is not there, the error
 * suggests a near name, and the caller adds the place. */
const char *loader_resolve(struct problem *problem, const char *name, struct error *err);
/* Makes problem_paths() list a file or folder that the model does not otherwise hold. */
void loader_note_path(struct problem *problem, const char *path);

/* Whether a file among a problem's programs is what a compiler left there, such as a.out. */
bool loader_is_build_output(const char *dir, const char *name);
/* The same, and if so it warns that the file is not used. */
bool loader_skips_build_output(struct problem *problem, const char *dir, const char *name);

/* These decode in the problem's encoding, and add any warning of it to the problem's. */
const char *loader_name(struct problem *problem, const char *name);
void loader_decode(struct problem *problem, const char *path, const struct buffer *raw,
                   struct buffer *text);
const struct yaml_node *loader_load_yaml(struct problem *problem, const char *path,
                                         struct error *err);
/* Adds a decoder's warning, unless it is "". Of several like it, a problem keeps the first few. */
void loader_warn_of_text(struct problem *problem, const char *warning);
/* loader_load_yaml for a file whose key "encoding" sets the problem's, unless that is set. */
const struct yaml_node *loader_load_problem_file(struct problem *problem, const char *path,
                                                 struct error *err);

bool loader_is_language(const char *text); /* "en", "ko", "pt-BR" */
/* The statement in a language, added empty if there is none yet. Valid until the next is added. */
struct statement *loader_statement(struct problem *problem, const char *language);
/* Adds a file to the statement in that language: a .tex, a .pdf, or else Markdown. */
bool loader_read_statement(struct problem *problem, const char *language, const char *path,
                           struct error *err);
/* Appends the start of a file to Markdown, as a block of code under a heading. */
bool loader_show_file(struct problem *problem, const char *heading, const char *path,
                      struct buffer *markdown, struct error *err);

/* These append a zeroed element, which is valid until the next is added. */
struct test_case *loader_add_test(struct problem *problem);
struct example *loader_add_example(struct problem *problem);
/* These add a member to a group of the tree. A subgroup stays where it is. */
struct test_group *loader_add_subgroup(struct problem *problem, struct test_group *group,
                                       const char *name);
void loader_add_member(struct problem *problem, struct test_group *group, size_t test);

/* Calls visit for each program that helps to judge: all but the examples. Stops at a false. */
bool loader_each_program(const struct problem *problem,
                         bool (*visit)(const struct problem_program *program, void *context),
                         void *context);
