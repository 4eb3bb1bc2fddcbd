#include "similarity/normal_form.h"
#include "language/source/words.h"
#include "tests/suite.h"

#include <stdlib.h>
#include <string.h>

static struct error err;

static struct normal_form form_of(const char *language, const char *text, enum pruning pruning)
{
    SCOPED(source_free) struct source source = {0};
    source_add(&source, "program", text, strlen(text));
    return normal_form_of(language_find(language, &err), &source, pruning);
}

struct two_programs {
    const char *language, *a, *b;
};

static bool have_same_shape(const struct two_programs *programs)
{
    SCOPED(normal_form_free)
    struct normal_form a = form_of(programs->language, programs->a, PRUNE_ALL);
    SCOPED(normal_form_free)
    struct normal_form b = form_of(programs->language, programs->b, PRUNE_ALL);
    ck_assert_uint_gt(a.count, 0);
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++)
        same =
            a.tokens[i].shape == b.tokens[i].shape && a.tokens[i].last_use == b.tokens[i].last_use;
    return same;
}

static const struct two_programs disguised[] = {
    {"c", "f(a, b + a);", "go(수, /* x */ y\r\n+수); // z"},
    {"c", "if (a) f(a); else g();", "if (a) {\nf(a);\n} else { g(); }"},
    {"c", "for (int i = 0; i < n; i++) f(i);", "long i; i = 0; while (i < n) { f(i); i = i + 1; }"},
    {"c", "s += a[i]; f(s);", "s = s + a[i]; f((long)s);"},
    {"c", "if (a < b) f();", "if (b > a) f();"},
    {"c", "int a = 0; int b = 2; f(a, b);", "#include <math.h>\nint c, d, a = 0, b = 2; f(a, b);"},
    {"c", "f(x);", "int u = x * 3; int w = u; w++; f(x);"},
    {"c", "f(x);", "x = x; x += 0; x *= 1; (void)x; ; if (0) { g(x); } while (0) g(); f(x);"},
    {"c", "f(x);", "if (1 > 2) g(); if ((10 <= 9) && x) { g(); } while (!1) g(); f(x);"},
    {"c", "f(x);", "if (3 != 3) while (x) if (x) { g(); } if (0); f(x);"},
    {"c", "f(x);", "#if 0\ng();\n#ifdef A\n#else\n#endif\nh();\n#endif\nf(x);"},
    {"c", "f(x);", "#if 0\ng();\n#else\nf(x);"},
    {"python", "f(x)\n", "if 1 == 2:\n  g()\nwhile not True: g()\nif False and x: g()\nf(x)\n"},
    {"go", "f(x)\n", "if 0 >= 1 {\ng()\n}\nf(x)\n"},
    {"rust", "fn f<'a>(s: &'a T) { g(s, 'x', '한'); }",
     "fn f<'b>(t: &'b T) {\ng(t, '\\'', ' ');\n}"},
    {"cpp", "cin >> n;", "using namespace std; ios::sync_with_stdio(false); cin >> n;"},
    {"java", "int[] a = new int[n]; f(a);",
     "import java.util.*; final long a[] = new long[n]; f(a);"},
    {"java", "f(in);", "in = new BufferedReader(new InputStreamReader(System.in)); f(in);"},
    {"python", "for i in range(n):\n    f(i)\n", "i = 0\nwhile (i < n):\n\tf(i)\n\ti += 1\n"},
    {"python", "def f(x):\n  return x\n", "def f(x):\n  '''Gives {x}.\n'''\n  pass\n  return x\n"},
    {"python", "x = 2\nf(x)\n", "x: int = 2\nif False:\n    g(x)\n    h()\nu = [x]\nf(\n  x)\n"},
    {"python", "a = f()\nprint(f'is {a}')\n", "total = f()\nprint(f'is {total}')\n"},
    {"pypy", "f(x)\n", "import sys\nf(x)  # it's x\n"},
    {"python2", "for i in xrange(2, n): print i\n", "i = 2\nwhile i < n:\n  print i\n  i += 1\n"},
    {"javascript", "let a = 2; f(a);", "const a = 2\nvar u = 3\nf(a)\n"},
    {"go", "for i := 0; i < n; i++ {\nf(i)\n}\n", "var i int = 0\nfor i < n {\nf(i)\ni++\n}\n"},
    {"go", "f(_, x)\n", "var w int\nu := 5\n_ = u\nf(_, x)\n"},
    {"rust", "for i in 0..n { f(i); }", "let mut i: usize = 0; while i < n { f(i); i += 1; }"},
    {"script", "a=2\necho $a\n", "# it's b\nb=2 # two\nu=3\necho $b\n"},
    {"bash", "a=$#\necho $a\n", "b=$# # it's b\nu=3\necho $b\n"},
    {"ruby", "a = f\nputs \"#{a}\"\n", "require 'set'\nb = f # it's b\nu = 3\nputs \"#{b}\"\n"},
    {"perl", "$a = $#b; f($a);", "use strict; my $next = $#rows; f($next); # it's next"},
    {"php", "for ($i = 0; $i < $n; $i++) f($i);", "$as = 0; while ($as < $m) { f($as); $as++; }"},
    {"lua", "a = #t\nf(a)\n", "--[[ f(\n]]\nlocal b = #u -- it's b\nf(b)\n"},
    {"pascal", "if a > b then f(a);", "IF Total > x THEN { it's so } G(TOTAL);"},
    {"fortran", "if (a > b) call f(a)\n", "IF (Total > x) CALL G(TOTAL) ! it's so\n"},
    {"haskell", "f a b = g a b\n", "h x x' = {- it's {- so -} -} k x x'\n"},
};

TEST_EACH(sees_through_a_disguise, disguised)
{
    ck_assert(have_same_shape(&disguised[_i]));
}

static const struct two_programs different[] = {
    {"c", "f(a + b);", "f(a * b);"},
    {"c", "f(a, a, b);", "f(a, b, a);"},
    {"c", "if (a) f();", "while (a) f();"},
    {"c", "f(x);", "if (0) g(); else h(); f(x);"},
    {"c", "f(x);", "a[x] = 2; f(x);"},
    {"c", "f(x);", "if (2 > 1) g(); f(x);"},
    {"c", "f(x);", "if (1 > 2 || x) g(); f(x);"},
    {"c", "f(x);", "if (0 && x ? a : b) g(); f(x);"},
    {"c", "f(x);", "if (1 > 2 - x) g(); f(x);"},
    {"c", "f(x);", "if (1 << 1) g(); f(x);"},
    {"c", "f(x);", "if (010 < 9) g(); f(x);"},
    {"c", "f(x);", "#if 1\ng();\n#endif\nf(x);"},
    {"c", "do { g(); } while (0);", "do { g(); } while (0); f(x);"},
    {"rust", "fn f(s: &'a T) { g(s) }", "fn f(s: &'a T) { g(s + 1) }"},
    {"ruby", "f(x)\n", "f(x)\nputs x\n"},
    {"haskell", "main = f 1 2\nf a b = g a\n", "main = f 1 2\nf a b = g a b\n"},
    /* What only a string or the end of a block reads is not dead. */
    {"python", "print(f'{a}')\n", "a = b * c\nprint(f'{a}')\n"},
    {"javascript", "log(`${a + 1}`)\n", "let a = b * c\nlog(`${a + 1}`)\n"},
    {"rust", "fn f() -> i64 { a }", "fn f() -> i64 { let a = b * c; a }"},
    {"script", "echo \"is $a\"\n", "a=$((b * c))\necho \"is $a\"\n"},
};

TEST_EACH(keeps_what_matters, different)
{
    ck_assert(!have_same_shape(&different[_i]));
}

#define WORK                                                                                       \
    "x = g(a, b) + g(b, c) * g(c, a) - g(a + b, c) / g(a, b - c) + g(a * b, c * a); show(x, a, "   \
    "b, c);"

TEST(leaves_out_the_functions_that_nothing_calls)
{
    ck_assert(have_same_shape(&(struct two_programs){
        "c", "int main() {" WORK "}", "int u() { w(); } int w() { u(); } int main() {" WORK "}"}));
    ck_assert(!have_same_shape(&(struct two_programs){
        "c", "int main() {" WORK "}", "int g() { return 2; } int main() {" WORK "}"}));
}

TEST(keeps_the_functions_of_a_program_that_something_else_calls)
{
    ck_assert(!have_same_shape(
        &(struct two_programs){"c", "int g() {}", "int g() {} int u() {" WORK "}"}));
    ck_assert(!have_same_shape(
        &(struct two_programs){"python", "f()\n", "f()\ndef u(a):\n  return a\n"}));
}

static const char *const languages[] = {"c",   "cpp",        "java",   "python",  "python2", "pypy",
                                        "go",  "javascript", "rust",   "script",  "ruby",    "perl",
                                        "lua", "bash",       "pascal", "haskell", "ocaml"};
static const char *const pieces[] = {
    "(",   ")",     "[",     "]",  "{",     "}",      ";",   ",",     ":",       "=",      "+",
    "-",   "<",     ".",     "#",  "\n",    "\n  ",   "\"",  "'",     "`",       "$",      "\\",
    "/*",  "*/",    "a",     "b",  "0",     "1",      "for", "while", "if",      "else",   "in",
    "int", "class", "main",  "fn", "range", "define", "def", "false", "\"{a}\"", "import", "_",
    "&&",  "!",     "endif", "(*", "{-",    "--",     "[[",  "\n=pod"};

TEST_EACH(reads_any_text_within_its_lines, languages)
{
    unsigned short seed[3] = {(unsigned short)_i, 7, 9};
    size_t tokens = 0;
    for (int round = 0; round < 1500; round++) {
        AUTO_BUFFER struct buffer text = {0};
        for (long count = nrand48(seed) % 40; count > 0; count--)
            buffer_printf(&text, "%s%s", pieces[(size_t)nrand48(seed) % COUNT_OF(pieces)],
                          nrand48(seed) % 4 ? " " : "");
        size_t lines = 1;
        for (size_t i = 0; i < text.size; i++)
            lines += text.data[i] == '\n';
        SCOPED(normal_form_free)
        struct normal_form form = form_of(languages[_i], buffer_text(&text), round % 3);
        bool within = true;
        for (size_t i = 0; i < form.count; i++)
            within &= form.tokens[i].line >= 1 && form.tokens[i].line <= lines &&
                      form.tokens[i].last_use <= i;
        ck_assert_msg(within, "%s", buffer_text(&text));
        tokens += form.count;
    }
    ck_assert_uint_gt(tokens, 1000);
}

/* Each would take minutes if some search started over at every word. */
static const char *const repeated[] = {
    "(", "{", "for(", "if(", "a,", "a:", "a=", "int a ", "else ", "\"{a}\"", "def f():\n"};

TEST_EACH(reads_only_the_start_of_an_endless_program, repeated)
{
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i <= WORDS_MAX; i++)
        buffer_printf(&text, "%s", repeated[_i]);
    SCOPED(normal_form_free)
    struct normal_form braced = form_of("java", buffer_text(&text), PRUNE_ALL);
    SCOPED(normal_form_free)
    struct normal_form indented = form_of("python", buffer_text(&text), PRUNE_ALL);
    ck_assert(braced.truncated && indented.truncated);
    ck_assert_uint_le(braced.count, WORDS_MAX);
    ck_assert_uint_le(indented.count, WORDS_MAX);
}
