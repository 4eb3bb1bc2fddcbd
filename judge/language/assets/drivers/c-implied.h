{{! What LeetCode declares before a C solution. Fallbacks build it without these headers where a
    name of its own clashes with them, or where they define a macro that it asks about. }}
{{#encoded}}
#ifndef JUDGE_NO_IMPLIED_HEADERS
{{#macros}}
#ifndef {{name}}
#define judge_lacked_{{name}}
#endif
{{/macros}}
#define _GNU_SOURCE
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
{{#names_uthash}}{{^own_uthash}}
#include <uthash.h>
{{/own_uthash}}{{/names_uthash}}
{{#macros}}
#ifdef {{name}}
#if defined judge_lacked_{{name}} && !defined JUDGE_NEEDS_IMPLIED_HEADERS
#error the implied headers change a macro
#endif
#endif
{{/macros}}
#endif
{{^own_list_node}}
struct ListNode { int val; struct ListNode *next; };
{{/own_list_node}}
{{^own_tree_node}}
struct TreeNode { int val; struct TreeNode *left, *right; };
{{/own_tree_node}}
{{/encoded}}
