#pragma once
{{^own_list_node}}
struct ListNode {
    int val;
    ListNode *next;
    ListNode() : ListNode(0) {}
    ListNode(int x, ListNode *next = nullptr) : val(x), next(next) {}
};
{{/own_list_node}}
{{^own_tree_node}}
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode() : TreeNode(0) {}
    TreeNode(int x, TreeNode *left = nullptr, TreeNode *right = nullptr) : val(x), left(left), right(right) {}
};
{{/own_tree_node}}
