/* Descriptions for the suites of this folder. */
#pragma once

#include "input/spec/instance.h"
#include "tests/suite.h"

#include <string.h>

#define SHARK "[N: 2..20, sea: {grid: N x N, of: [0..6, 9], count: {9: 1}}]"
#define ROBOT "[{R: 3..100, C: 3..100}, b: {grid: R x C, alphabet: .DRG, count: {R: 1, G: 1}}]"
#define PAIR "[{N: 0..100000, K: 0..100000}]"
#define LIST "[n: 1..1000, a: {list: n, of: -10^9..10^9}]"
#define TREE "[n: 1..300, t: {tree: n}]"
#define ROADS                                                                                      \
    "[{n: 2..60, m: n-1..n*(n-1)/2}, g: {graph: n, edges: m, weight: 1..99, connected: true},"     \
    " {s: 1..n, t: 1..n}, require: s != t]"
#define CASES                                                                                      \
    "[T: 1..100, c: {repeat: T, lines: [n: 1..1000, a: {list: n, of: 0..n}], sum: {n: 1000}}]"

static inline const struct input_spec *try_spec(const char *yaml, struct error *err)
{
    static struct arena arena;
    const struct yaml_node *node = yaml_load_text(&arena, "p.yaml", yaml, strlen(yaml), err);
    return node ? input_spec_parse(node, &arena, err) : NULL;
}

static inline const struct input_spec *spec_of(const char *yaml)
{
    struct error err;
    const struct input_spec *spec = try_spec(yaml, &err);
    ASSERT_OK(spec);
    return spec;
}

static inline struct instance *instance_of(const struct input_spec *spec, const char *text)
{
    struct error err;
    struct instance *instance = instance_read(spec, text, strlen(text), &err);
    ASSERT_OK(instance);
    return instance;
}
