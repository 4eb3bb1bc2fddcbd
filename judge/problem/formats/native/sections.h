/* The readers of the sections of a problem file. Each takes the whole file, and may rely on those
 * that native.c calls before it. */
#pragma once

#include "base/formats/yaml.h"
#include "problem/problem.h"

bool native_read_statements(struct problem *problem, const struct yaml_node *file,
                            struct error *err);
bool native_read_programs(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_comparison(struct problem *problem, const struct yaml_node *file,
                            struct error *err);
bool native_read_examples(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_limits(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_input(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_signature(struct problem *problem, const struct yaml_node *file,
                           struct error *err);
bool native_read_io(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_tests(struct problem *problem, const struct yaml_node *file, struct error *err);
bool native_read_groups(struct problem *problem, const struct yaml_node *file, struct error *err);

/* These give the text for which a test's `args` and `returns` stand. */
bool native_read_call_input(struct problem *problem, const struct yaml_node *args,
                            const char **input, struct error *err);
bool native_read_call_answer(struct problem *problem, const struct yaml_node *returns,
                             const char **answer, struct error *err);
/* Reads a program that prints inputs. */
bool native_read_generator(struct problem *problem, const struct yaml_node *node,
                           struct problem_program *generator, struct error *err);
/* Resolves the name of a file or folder. Given a NULL node, it leaves *path alone. */
bool native_read_path(struct problem *problem, const struct yaml_node *node, const char **path,
                      struct error *err);
/* Reads a list of arguments, or one string that is split at blanks. */
bool native_read_args(struct problem *problem, const struct yaml_node *node,
                      const char *const **args, struct error *err);
/* Reads `files` or `expect_files` of a test. None of them may collide with `reserved`, the name of
 * the problem's input or output file, unless that is NULL. */
bool native_read_working_files(struct problem *problem, const struct yaml_node *node,
                               const char *reserved, const struct working_file **files,
                               struct error *err);
/* The value of one of two keys that mean the same, or NULL. Giving both is an error. */
bool native_get_either(const struct yaml_node *map, const char *key, const char *other,
                       const struct yaml_node **value, struct error *err);
/* For a key that takes a list, or one item without the brackets. NULL is an empty list. */
size_t native_item_count(const struct yaml_node *node);
const struct yaml_node *native_item(const struct yaml_node *node, size_t index);
/* Whether the problem has a folder of its own, in which it finds things without being told. */
bool native_owns_dir(const struct problem *problem);
