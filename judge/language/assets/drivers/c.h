{{! What the C and C++ drivers share. It follows the submission, whose macros are in force: so its
    names have a prefix, and "#define int long long" is lifted while it is read. }}
#pragma push_macro("int")
#pragma push_macro("double")
#pragma push_macro("float")
#undef int
#undef double
#undef float
#ifdef __cplusplus
#include <string>
#include <vector>
extern "C" {
#endif
void *judge_allocate(long, long), *judge_keep(const void *);
long long judge_read_long(void);
double judge_read_double(void);
char *judge_read_bytes(long);
void judge_write_bytes(const char *, long);
int judge_read_null(void);
void judge_write_long(long long), judge_write_char(long long), judge_write_bool(long long);
void judge_write_double(double), judge_write_string(const char *), judge_write_word(const char *);
int judge_write_fraction(long double);
void judge_end_input(void), judge_finish(void);
#define judge_read_int judge_read_long
#define judge_read_bool judge_read_long
#define judge_read_char judge_read_long
{{! An item of a floating-point type is an integer only if it is whole. }}
#define judge_write_whole(write, item) (judge_write_fraction(judge_floating(item)) ? (void)0 : (write)(item))
#define judge_write_int(item) judge_write_whole(judge_write_long, item)
#define judge_write_long(item) judge_write_whole(judge_write_long, item)
#define judge_write_bool(item) judge_write_whole(judge_write_bool, item)
#define judge_write_char(item) judge_write_whole(judge_write_char, item)
#ifdef __cplusplus
}
template <class judge_type> int judge_floating(const judge_type &) { return 0; }
inline float judge_floating(float judge_item) { return judge_item; }
inline double judge_floating(double judge_item) { return judge_item; }
inline long double judge_floating(long double judge_item) { return judge_item; }
inline std::string judge_read_string()
{
    long judge_size = judge_read_long();
    return std::string(judge_read_bytes(judge_size), judge_size);
}
inline void judge_write_string(const std::string &judge_text)
{
    long judge_size = 0; /* counted, as `size` may be a macro */
    for (char judge_byte : judge_text)
        judge_size++;
    judge_write_bytes(judge_text.c_str(), judge_size);
}

/* A submission may delete a node, and its own node may have either constructor. */
template <class judge_node> auto judge_make(int) -> decltype(new judge_node(0)) { return new judge_node(0); }
template <class judge_node> judge_node *judge_make(long) { return new judge_node(); }
#define judge_new(type) (type *)judge_keep(judge_make<type>(0))
#define judge_struct
#else
typedef float judge_float;
typedef double judge_double;
typedef long double judge_long_double;
#define judge_floating(item) \
    (__extension__ _Generic(item, judge_float: item, judge_double: item, judge_long_double: item, default: 0))
#define judge_new(type) judge_allocate(0, sizeof(type))
#define judge_struct struct
#define judge_read_string() judge_read_bytes(judge_read_long())
#endif

{{#uses_ListNode}}
typedef judge_struct ListNode judge_list;

static judge_list *judge_read_ListNode(void)
{
    judge_list *judge_head, **judge_link = &judge_head;
    for (long judge_left = judge_read_long(); judge_left > 0; judge_left--) {
        *judge_link = judge_new(judge_list);
        (*judge_link)->val = judge_read_long();
        judge_link = &(*judge_link)->next;
    }
    *judge_link = 0;
    return judge_head;
}

static void judge_write_ListNode(const judge_list *judge_head)
{
    long judge_count = 0;
    for (const judge_list *judge_node = judge_head; judge_node; judge_node = judge_node->next)
        if (++judge_count > {{max_nodes}})
            judge_write_word("endless"), judge_finish();
    for (judge_write_long(judge_count); judge_head; judge_head = judge_head->next)
        judge_write_long(judge_head->val);
}
{{/uses_ListNode}}

{{#uses_TreeNode}}
typedef judge_struct TreeNode judge_tree;

static judge_tree *judge_read_TreeNode(void)
{
    long judge_count = judge_read_long(), judge_end = 1;
    judge_tree *judge_root = 0;
    judge_tree ***judge_links = (judge_tree ***)judge_allocate(2 * judge_count, sizeof(void *));
    judge_links[0] = &judge_root;
    for (long judge_i = 0; judge_i < judge_count; judge_i++) {
        if (judge_read_null())
            continue;
        judge_tree *judge_node = *judge_links[judge_i] = judge_new(judge_tree);
        judge_node->val = judge_read_long();
        judge_node->left = judge_node->right = 0;
        judge_links[judge_end++] = &judge_node->left;
        judge_links[judge_end++] = &judge_node->right;
    }
    return judge_root;
}

static void judge_write_TreeNode(const judge_tree *judge_root)
{
    static const judge_tree *judge_queue[2 * {{max_nodes}} + 1];
    long judge_end = 1;
    judge_queue[0] = judge_root;
    for (long judge_i = 0; judge_i < judge_end; judge_i++) {
        if (!judge_queue[judge_i])
            continue;
        if (judge_end > 2 * {{max_nodes}})
            judge_write_word("endless"), judge_finish();
        judge_queue[judge_end++] = judge_queue[judge_i]->left;
        judge_queue[judge_end++] = judge_queue[judge_i]->right;
    }
    judge_write_long(judge_end);
    for (long judge_i = 0; judge_i < judge_end; judge_i++)
        judge_queue[judge_i] ? judge_write_long(judge_queue[judge_i]->val) : judge_write_word("null");
}
{{/uses_TreeNode}}
#pragma pop_macro("float")
#pragma pop_macro("double")
#pragma pop_macro("int")
