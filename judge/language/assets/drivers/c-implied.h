{{! What LeetCode declares before a C solution. Where a name of the submission's own clashes with
    these headers, a fallback builds it without them. }}
{{#encoded}}
#ifndef JUDGE_NO_IMPLIED_HEADERS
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
#endif
{{^own_list_node}}
struct ListNode { int val; struct ListNode *next; };
{{/own_list_node}}
{{^own_tree_node}}
struct TreeNode { int val; struct TreeNode *left, *right; };
{{/own_tree_node}}
{{/encoded}}
