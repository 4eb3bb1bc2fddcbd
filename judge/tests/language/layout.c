#include "language/build/layout.h"

#include "input/signature.h"
#include "tests/suite.h"

static struct arena arena;
static struct error err;
static struct source source;
static struct layout layout;
static struct buffer output;

static void add(const char *name, const char *text)
{
    source_add(&source, name, text, strlen(text));
}

static const struct signature *board_signature(void)
{
    static const char text[] = "int solution(string[] board)";
    return signature_parse(yaml_load_text(&arena, "", text, strlen(text), &err),
                           &(struct signature_context){0}, &arena, &err);
}

static enum build_outcome lay_out(struct build_request request)
{
    request.source = &source;
    const struct language *language = language_detect(&source, &err);
    ASSERT_OK(language);
    return layout_make(&layout, &request, language, &(struct bindings){0}, &output, &err);
}

#define CPP_FUNCTION "int solution(vector<string> b) { return 1; }\n"
#define PY_FUNCTION "def solution(board):\n    return 1\n"
#define JS_FUNCTION "function solution(board) { return 1; }\n"
#define JAVA_FUNCTION "class Solution { public int solution(String[] b) { return 1; }\n"

static const struct {
    bool function;
    const char *name, *text;
} styles[] = {
    {true, "a.cpp", CPP_FUNCTION},
    {true, "a.cpp", CPP_FUNCTION "int main() { cin.tie(0); cout << solution({\"RG\"}); }"},
    {true, "a.cpp", CPP_FUNCTION "/* int main() { cin >> n; } */ // scanf\n"},
    {true, "a.cpp", CPP_FUNCTION "void unused() { cin >> n; }"},
    {true, "a.cpp", CPP_FUNCTION "int main() { puts(\"cin \\\" scanf\"); return 1'000; }"},
    {false, "a.cpp", CPP_FUNCTION "int main() { cin >> n; cout << solution(b); }"},
    {false, "a.cpp", "// solution(board)\nint main() {}"},
    {false, "a.c", "void solution() { next_int(); }\nint main() { solution(); }"},
    {true, "a.py", PY_FUNCTION "print(solution(['RG']))"},
    {true, "a.py", "import sys\ninput = sys.stdin.readline\n" PY_FUNCTION "print(solution([]))"},
    {true, "a.py", PY_FUNCTION "'''\nprint(solution(input()))\n'''"},
    {true, "a.py", "input = lambda: sys.stdin.readline().rstrip()\n" PY_FUNCTION "print(1)"},
    {true, "a.py", "read = sys.stdin.readline\n" PY_FUNCTION "print(1)"},
    {false, "a.py", PY_FUNCTION "n = input(); print(solution(input()))"},
    {false, "a.cpp", CPP_FUNCTION "int main() { ifstream in(\"/dev/stdin\"); }"},
    {true, "a.py", "solution = lambda board: 1"},
    {false, "a.py", PY_FUNCTION "print(solution([input() for _ in range(3)]))"},
    {false, "a.py",
     "import sys\nread = sys.stdin.readline\n" PY_FUNCTION "print(solution(read()))"},
    {false, "a.py", "import sys\ninput = sys.stdin.readline\n" PY_FUNCTION "print(input())"},
    {false, "a.py", "solution = 0\nfor line in open(0): solution += 1\nprint(solution)"},
    {true, "a.js", JS_FUNCTION "console.log(solution(['RG']), `\nstdin`);"},
    {true, "a.js", "const solution = (board) => /['\"]/.test(board);"},
    {false, "a.js", JS_FUNCTION "console.log(solution(require('fs').readFileSync(0)));"},
    {true, "a.java", JAVA_FUNCTION "public static void main(String[] a) { System.out.print(1); }}"},
    {false, "a.java", JAVA_FUNCTION "public static void main(String[] a) { f(System.in); }}"},
    {false, "a.java", "int solution(String[] b) { return 1; } void main() { IO.readln(); }"},
    {true, "a.rs", "fn solution(b: &[String]) {}"},
    {false, "a.go", "func solution(b []string) {}\nfunc main() { fmt.Scan(&n) }"},
};

TEST_EACH(tells_a_function_from_a_program, styles)
{
    add(styles[_i].name, styles[_i].text);
    ck_assert_int_eq(lay_out((struct build_request){.signature = board_signature()}), BUILD_OK);
    ck_assert_int_eq(layout.driver != DRIVER_NONE, styles[_i].function);
}

TEST(refuses_a_style_that_does_not_apply)
{
    add("a.py2", "");
    struct build_request request = {.style = PROGRAM_STYLE_FUNCTION};
    ck_assert_int_eq(lay_out(request), BUILD_FAILED);
    ASSERT_CONTAINS(err.message, "declares no function");
    layout_free(&layout);
    request.signature = board_signature();
    ck_assert_int_eq(lay_out(request), BUILD_FAILED);
    ASSERT_CONTAINS(err.message, "Python 2 has no function style");
    ck_assert_int_eq(err.fault, FAULT_REQUEST);
}

#define MAIN "public static void main(String[] a) {}"

static const struct {
    const char *text, *file_and_class;
} classes[] = {
    {"class A {" MAIN "}", "Main.java A"},
    {"package a.b;\nimport x.Y;\npublic final class 상어 {" MAIN "}", "상어.java a.b.상어"},
    {"// public class No\nclass P { public class Q {} }\npublic class R {" MAIN "}", "R.java R"},
    {"public class Outer { static class In {" MAIN "} }", "Outer.java Outer$In"},
    {"class T {" MAIN "}\nclass Main { char c = '}'; " MAIN "}", "Main.java Main"},
    {"@S({\"a\"}) public class A { Object o = A.class; enum E {X} " MAIN "}", "A.java A"},
    {"public @S({1}) class A<T extends B> implements C {" MAIN "}", "A.java A"},
    {"public class A { void main() {} }", "A.java A"},
    {"void main() { IO.println(1); }", "CompactMain.java CompactMain"},
    {"import module java.base;\nint[] a = {1};\n" MAIN "\nrecord P(int x) {}",
     "CompactMain.java CompactMain"},
    {"public class Main {" MAIN "}\nvoid main() {}", "CompactMain.java CompactMain"},
};

TEST_EACH(names_java_after_its_classes, classes)
{
    add("[1] x.java", classes[_i].text);
    ck_assert_int_eq(lay_out((struct build_request){0}), BUILD_OK);
    AUTO_FREE char *names = bindings_format(&layout.bindings, "{main} {class}");
    ck_assert_str_eq(names, classes[_i].file_and_class);
}

TEST(starts_the_compact_source_file_among_others)
{
    add("Add.java", "public class Add { static int of(int a, int b) { return a + b; } }");
    add("src/lab-1.java", "void main() { IO.println(Add.of(1, 2)); }");
    ck_assert_int_eq(lay_out((struct build_request){0}), BUILD_OK);
    AUTO_FREE char *names = bindings_format(&layout.bindings, "{sources}: {class}");
    ck_assert_str_eq(names, "Add.java CompactMain.java: CompactMain");
}

static const struct {
    const char *text, *lookup;
} compact_functions[] = {
    {"int solution(String[] b) { return 1; }\nvoid main() { solution(null); }", "\"CompactMain\")"},
    {JAVA_FUNCTION "}\nvoid main() {}", "\"CompactMain$Solution\")"},
};

TEST_EACH(finds_the_function_in_a_compact_source_file, compact_functions)
{
    add("a.java", compact_functions[_i].text);
    ck_assert_int_eq(lay_out((struct build_request){.signature = board_signature()}), BUILD_OK);
    ASSERT_CONTAINS(source_find(&layout.files, "JudgeDriver.java")->data,
                    compact_functions[_i].lookup);
}

TEST(rejects_java_without_a_main_method)
{
    add("a.java", "class A {}");
    ck_assert_int_eq(lay_out((struct build_request){0}), BUILD_REJECTED);
    ASSERT_CONTAINS(buffer_text(&output), "no class has a main method");
}

static const struct {
    const char *entry, *main, *names[3];
} folders[] = {
    {NULL, "__main__.py", {"a.py", "main.py", "__main__.py"}},
    {NULL, "MAIN.py", {"a.py", "MAIN.py", "b.py"}},
    {NULL, "b.py", {"c.py", "b.py", "a.txt"}},
    {NULL, "main.js", {"a.js", "main.js", "lib/main.js"}},
    {"z.py", "z.py", {"main.py", "z.py", "a.py"}},
};

TEST_EACH(finds_a_folders_entry_point, folders)
{
    for (size_t i = 0; i < COUNT_OF(folders[_i].names); i++)
        add(folders[_i].names[i], "");
    ck_assert_int_eq(lay_out((struct build_request){.entry = folders[_i].entry}), BUILD_OK);
    ck_assert_str_eq(layout.main, folders[_i].main);
}

TEST(starts_an_included_file_only_if_it_is_named_as_an_entry_point)
{
    add("sol.py", "");
    add("lib.py", "");
    ck_assert_int_eq(lay_out((struct build_request){.included_count = 1}), BUILD_OK);
    ck_assert_str_eq(layout.main, "sol.py");
    layout_free(&layout);
    add("main.py", "");
    ck_assert_int_eq(lay_out((struct build_request){.included_count = 2}), BUILD_OK);
    ck_assert_str_eq(layout.main, "main.py");
}

TEST(keeps_file_names_from_being_options)
{
    add("-fplugin=x.c", "");
    add("@list.c", "");
    add("main.c", "");
    ck_assert_int_eq(lay_out((struct build_request){0}), BUILD_OK);
    AUTO_FREE char *sources = bindings_format(&layout.bindings, "{sources}");
    ck_assert_str_eq(sources, "./-fplugin=x.c ./@list.c main.c");
}

TEST(gives_back_the_authors_file_name)
{
    add("[백준] 1.py", "");
    ck_assert_int_eq(lay_out((struct build_request){0}), BUILD_OK);
    buffer_puts(&output, "File \"/program/submission.py\", line 2; my_submission.py");
    layout_restore_names(&layout, &output);
    ck_assert_str_eq(buffer_text(&output), "File \"[백준] 1.py\", line 2; my_submission.py");
}
