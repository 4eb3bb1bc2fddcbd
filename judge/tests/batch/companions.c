#include "tests/suite.h"

#include "batch/discover/companions.h"

static const struct {
    struct named_text user, other;
    bool companion;
} pairs[] = {
    {{"main.cpp", "#include \"grid.hpp\""}, {"grid.hpp", ""}, true},
    {{"main.c", "#include \"grid.h\""}, {"grid.c", "int domain(void);"}, true},
    {{"main.c", "#include \"grid.h\""}, {"grid.c", "int main (void) {}"}, false},
    {{"main.c", "#include <math.h>"}, {"math.h", ""}, false},
    {{"main.py", "from grid import read"}, {"grid.py", ""}, true},
    {{"main.py", "import grid\n"}, {"grid.py", ""}, true},
    {{"main.py", "import gridlock\ngrid = []"}, {"grid.py", ""}, false},
    {{"main.py", "import grid"}, {"grid.c", ""}, false},
    {{"Main.java", "List<Node> all; new Node(1);"}, {"Node.java", "class Node {}"}, true},
    {{"Main.java", "class Node {} new Node(1);"}, {"Node.java", "class Node {}"}, false},
    {{"Main.java", "TreeNode.of(1); // Node"}, {"Node.java", "class Node {}"}, false},
    {{"main.js", "require('./grid.js')"}, {"grid.js", ""}, true},
    {{"main.rs", "mod grid;"}, {"grid.rs", ""}, true},
};

TEST_EACH(tells_a_part_from_a_rival, pairs)
{
    ck_assert_int_eq(is_companion(&pairs[_i].user, &pairs[_i].other), pairs[_i].companion);
}
