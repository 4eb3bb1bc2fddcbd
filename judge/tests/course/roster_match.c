#include "tests/suite.h"

#include "course/roster_match.h"

#define CLASS                                                                                      \
    "Username,First name,Last name,Student ID,Email\n"                                             \
    "ann,Ann,Lee,20260001,ann.lee@example.org\n"                                                   \
    "ann2,Ann,Lee,20260002,al@example.org\n"                                                       \
    "jo,José María,O'Núñez,20260003,\n"                                                        \
    "soren,Søren,Groß,20260004,\n"                                                               \
    "k1,철수,김,20260005,bokim@example.org\n"                                                   \
    "k2,Bo,Kim,20260006,\n"                                                                        \
    "v1,An,Lê,20260007,\n"                                                                        \
    "v2,An,Le,20260008,\n"

static const struct {
    const char *roster;
    struct person person;
    const char *expected; /* the names of the entries that fit */
    enum name_kind kind;
} cases[] = {
    {CLASS, {"ANN"}, "ann"},
    {CLASS, {"20260002"}, "ann2"},
    {CLASS, {"AL@example.org"}, "ann2"},
    {CLASS, {"al"}, "ann2"},
    {CLASS, {"Lee, Ann"}, "ann ann2"},
    {CLASS, {"20260002_Ann Lee"}, "ann2"},
    {CLASS, {"onúñezjosémaría"}, "jo", NAME_ONLY},
    {CLASS, {"onunezjosemaria"}, "jo", NAME_ONLY},
    {CLASS, {"Soren_Gross_hw2_final"}, "soren"},
    {CLASS, {"김철수"}, "k1"},
    {CLASS, {"20260005_bfs"}, "k1"},
    {CLASS, {"Lê An"}, "v1"},
    {CLASS, {"Lè An"}, "v1 v2"},
    /* A name that holds someone's login is not that person's. */
    {CLASS, {"Jo Smith"}, ""},
    {CLASS, {"Kim"}, ""},
    {CLASS, {"20260004_김철수"}, "soren k1"},
    {CLASS, {"bokim"}, "k2 k1"},
    {CLASS, {"bokim"}, "k2", NAME_ONLY},
    {CLASS, {"bokim"}, "k1", LOGIN_ONLY},
    {CLASS, {"a_nn"}, "", LOGIN_ONLY},
    {CLASS, {"x9", .full_name = "Bo Kim"}, "k2", LOGIN_ONLY},
    {CLASS, {"Annie", .login = "20260002"}, "ann2", NAME_ONLY},
    {CLASS, {"Annie", .email = "ann2@example.com"}, "ann2", NAME_ONLY},
    {CLASS, {"Ann Lee", .login = "20260002", .email = "ann.lee@example.org"}, "ann2 ann"},
    /* A download's own number may be anyone's student number, so it only parts namesakes. */
    {CLASS, {"Zed", .lms_id = "20260001"}, "", NAME_ONLY},
    {CLASS, {"leeann", .lms_id = "20260001"}, "ann", NAME_ONLY},
    {"identifier,github_username,github_id,name\nAnn Lee,octo,1,\n", {"octo"}, "Ann Lee"},
    {"OrgDefinedId,Last Name,First Name\n#7001,Lee,Ann\n", {"Ann Lee"}, "7001"},
    {"Identifier,Full name\nParticipant 7,Ann Lee\nParticipant 8,Ann Lee\n",
     {"Ann Lee", .lms_id = "8"},
     "8"},
    {"Student,ID,SIS Login ID\n\"Lee, Ann\",55,\n", {"leeann"}, "55"},
    {"First name,Last name\nAnn,Lee\nBo,Lee\n", {"leebo"}, "Bo Lee"},
    {"Ann Lee\nBo Kim\n", {"kimbo"}, "Bo Kim"},
    {"id,name\n1,किरण\n2,करण\n", {"करण"}, "2"},
    {"id,team\nann,Red 1\nbo,Red 1\ncy,Red 2\n", {"red1"}, "ann bo"},
};

TEST_EACH(finds, cases)
{
    AUTO_ARENA struct arena arena = {0};
    struct roster roster;
    struct error err;
    ASSERT_OK(roster_read_class(scratch_file("a.csv", cases[_i].roster), NULL, &(struct decoder){0},
                                &arena, &roster, &err));
    SCOPED(roster_index_release) struct roster_index *index = roster_index_new(&roster);
    struct roster_match match = roster_find(index, &cases[_i].person, cases[_i].kind, &arena);
    const char *found = "";
    for (size_t i = 0; i < match.count; i++)
        found = arena_printf(&arena, "%s%s%s", found, i ? " " : "",
                             roster.entries[match.entries[i]].name);
    ck_assert_str_eq(found, cases[_i].expected);
}
