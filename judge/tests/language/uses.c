#include "tests/suite.h"

#include "language/source/uses.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    struct {
        char *name, *text;
    } user, other;
    bool uses;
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
    {{"main.c", "#include \"grid.h\""}, {"grid.h", "int main(void);"}, true},
    {{"MAIN.CPP", "#include \"my grid.h\""}, {"my grid.c", "// int main() {}"}, true},
    {{"grid.h", "#include \"cell.h\""}, {"cell.h", ""}, true},
    {{"main.c", "// #include \"grid.h\""}, {"grid.h", ""}, false},
    {{"a/main.c", "#include \"grid.h\""}, {"b/grid.h", ""}, true},
    {{"main.py", "\xef\xbb\xbfimport 격자\r\n"}, {"격자.py", ""}, true},
    {{"main.py", "# import grid\nprint('import grid')"}, {"grid.py", ""}, false},
    {{"Main.java", "{\nNode.of(1);"}, {"Node.java", "class Node {}"}, true},
    {{"Main.java", "Node.of(1);"}, {"Node.java", "void main(String[] a) {}"}, true},
    {{"a/main.c", "#include \"grid.h\""}, {"b/grid.c", ""}, false},
    {{"src/main.c", "#include <grid.h>"}, {"include/grid.h", ""}, true},
    {{"main.c", "#include \"Lib\\Grid.h\""}, {"lib/grid.h", ""}, true},
    {{"main.py", "import sys, grid"}, {"grid.py", ""}, true},
    {{"main.py", "from lib import (\n    grid)"}, {"lib/grid.py", ""}, true},
    {{"main.py", "import lib"}, {"lib/__init__.py", ""}, true},
    {{"main.py", "import grid"}, {"old/grid.py", ""}, false},
    {{"one/Main.java", "new Stack();"}, {"two/Stack.java", ""}, false},
    {{"app/Main.java", "import app.util.*; Node n;"}, {"app/util/Node.java", ""}, true},
    {{"src/main.js", "import x from '../lib/grid.mjs'"}, {"lib/grid.mjs", ""}, true},
    {{"main.js", "require('./lib')"}, {"lib/index.js", ""}, true},
    {{"util.rs", "mod grid;"}, {"util/grid.rs", ""}, true},
    {{"main.js", "require(`./my-grid`)"}, {"my-grid.js", ""}, true},
    {{"main.js", "require('"}, {"grid.js", ""}, false},
    {{"main.rb", "require_relative 'lib/grid'"}, {"lib/grid.rb", ""}, true},
    {{"main.php", "require __DIR__ . '/grid.php';"}, {"grid.php", ""}, true},
    {{"main.pl", "use My::Grid;"}, {"lib/My/Grid.pm", ""}, true},
    {{"main.lua", "require 'lib.grid'"}, {"lib/grid.lua", ""}, true},
    {{"main.lua", "--[[\nrequire 'grid' ]]"}, {"grid.lua", ""}, false},
    {{"main.R", "source('grid.R')"}, {"grid.R", ""}, true},
    {{"main.sh", "echo $#; . ./grid.sh"}, {"grid.sh", ""}, true},
};

static bool uses_other(char *user_name, char *user_text, char *other_name, char *other_text)
{
    const struct source_file files[] = {{user_name, user_text, strlen(user_text)},
                                        {other_name, other_text, strlen(other_text)}};
    SCOPED(file_uses_free) struct file_uses uses = file_uses_find(files, COUNT_OF(files), NULL);
    ck_assert(!file_uses(&uses, 1, 0));
    return file_uses(&uses, 0, 1);
}

TEST_EACH(tells_whether_a_file_uses_another, pairs)
{
    ck_assert_int_eq(uses_other(pairs[_i].user.name, pairs[_i].user.text, pairs[_i].other.name,
                                pairs[_i].other.text),
                     pairs[_i].uses);
}

TEST(follows_the_rules_of_a_new_language)
{
    scratch_file("judge/languages.yaml",
                 "raku:\n"
                 "  run: raku\n"
                 "  extensions: [.raku]\n"
                 "  uses: {extensions: [.rakumod], patterns: ['use {stem};']}\n");
    setenv("XDG_CONFIG_HOME", scratch_path(""), 1);
    ck_assert(uses_other("a.raku", "use Grid;", "Grid.rakumod", ""));
    ck_assert(!uses_other("a.raku", "use Cell;", "Grid.rakumod", ""));
}
