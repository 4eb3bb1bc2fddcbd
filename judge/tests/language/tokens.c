#include "language/source/tokens.h"

#include "base/buffer.h"
#include "language/table/recipe.h"
#include "tests/suite.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct syntax pascal = {.comments = LIST("//"),
                                     .block_comments = LIST("{", "}", "(*", "*)"),
                                     .raw_quotes = LIST("'", "'"),
                                     .ignore_case = true};

TEST(patterns_may_ignore_case)
{
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &pascal, "BEGIN { end. } WriteLn('\\') (* ' *) End.");
    ck_assert_uint_eq(tokens_find(&tokens, 0, LIST("writeln(_) end.")), 1);
    ck_assert_uint_eq(tokens_find(&tokens, 0, LIST("end.")), 5);
}

TEST(strings_lose_quotes_of_any_length)
{
    const struct syntax syntax = {.raw_quotes = LIST("@\"", "\"", "[[", "]]")};
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &syntax, "@\"a\\\" [[b\nc]] 'd' [[");
    AUTO_STRLIST struct strlist strings = {0};
    tokens_strings(&tokens, &strings);
    AUTO_FREE char *joined = strlist_join(&strings, "|");
    ck_assert_str_eq(joined, "a\\|b\nc|d");
}

/* The tokens are written with a space between them. */
static const struct {
    const char *language, *text, *tokens;
} readings[] = {
    {"csharp", "a(@\"c:\\\", '\"'); // it's\nb", "a ( @\"c:\\\" , '\"' ) ; b"},
    {"kotlin", "/* a /* b */ c */ \"\"\"\\\"\"\" d", "\"\"\"\\\"\"\" d"},
    {"scala", "f('a, 'b') /* /* */ ' */ g", "f ( ' a , 'b' ) g"},
    {"typescript", "`a\n// b` // c", "`a\n// b`"},
    {"pascal", "{ it's } a('\\') (* { *) b // c", "a ( '\\' ) b"},
    {"haskell", "f' x' = '\"' -- it's\n{- {- -} a -} b", "f' x' = '\"' b"},
    {"ocaml", "(* (* *) it's *) x' : 'a t = {|(*|} // 2", "x' : ' a t = {|(*|} / / 2"},
    {"d", "/+ /+ +/ a +/ `\\` /* /* */ b", "`\\` b"},
    {"fortran", "print *, '\\', \"!\" ! it's\nend", "print * , '\\' , \"!\" end"},
    {"ruby", "=begin\n(\n=end\nx=begin 1 end # it's\n=begin\n)\n=end\ny", "x = begin 1 end y"},
    {"ruby", "\"#{a ? \"#\" : b}\" c", "\"#{a ? \" # \" : b}\" c"},
    {"php", "$a # it's\n// b\n/* c */ $d", "$a $d"},
    {"perl", "$#a + $#{$b};# it's\n=pod\n(\n=cut\ns#c#d#", "$ # a + $ # { $b } ; s # c # d #"},
    {"lua", "--[[ a\nb ]] #t -- it's\n[[\\]] t[u[1]]", "# t [[\\]] t [ u [ 1 ] ]"},
    {"r", "x[[1]]#it's\ny", "x [ [ 1 ] ] y"},
    {"bash", "$# ${#a} 2#1 '\\' # it's\nb", "$ # $ { # a } 2 # 1 '\\' b"},
    {"bash", "awk '{\nprint }'\nb", "awk '{ print } ' b"},
    {"rust", "/* /* */ a */ b", "b"},
};

TEST_EACH(reads_each_language_by_its_own_rules, readings)
{
    struct error err;
    const struct language *language = language_find(readings[_i].language, &err);
    ASSERT_OK(language);
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &language->recipe->syntax, readings[_i].text);
    AUTO_BUFFER struct buffer text = {0};
    for (const struct token *token = tokens.items; token < tokens.items + tokens.count; token++)
        buffer_printf(&text, "%s%.*s", text.size ? " " : "", (int)token->length, token->text);
    ck_assert_str_eq(buffer_text(&text), readings[_i].tokens);
}
