#include "tests/suite.h"

#include "batch/discover/attribution.h"

#include <stdlib.h>
#include <string.h>

static void attribute(const struct problem_names *problems, int name_level,
                      struct attribution *attributions, size_t count, struct arena *arena)
{
    const struct path_reading reading = {problems, &(struct lms_records){.count = 0}, "input.zip",
                                         name_level};
    AUTO_STRLIST struct strlist notes = {0};
    attribute_paths(&reading, attributions, count, &notes, arena);
}

static const struct problem *const known[] = {
    &(struct problem){
        .id = "shark", .title = "아기 상어", .aliases = (const char *const[]){"16236", NULL}},
    &(struct problem){.id = "hide-and-seek-3", .aliases = (const char *const[]){"13549", NULL}},
    &(struct problem){.id = "shark-2"},
    &(struct problem){.id = "A"},
    &(struct problem){.id = "2"},
    &(struct problem){.id = "étoile", .title = "Звезда"},
};

/* Each file is "PATH > SUBMITTER > PROBLEM". */
static const struct {
    const char *files[6];
    int graded; /* how many of the known problems; 0 for all */
    int name_level;
} layouts[] = {
    {{"alice.cpp > alice >", "min.kim.py > min.kim >", "김철수.c > 김철수 >"}},
    {{"alice/shark.cpp > alice > shark", "bob/16236.py > bob > shark",
      "bob/HideAndSeek3.java > bob > hide-and-seek-3", "bob/shark_2.c > bob > shark-2"}},
    {{"SHARK/alice.cpp > alice > shark", "13549/Alice.py > alice > hide-and-seek-3"}},
    {{"alice_shark.cpp > alice > shark", "hide_and_seek_3-bob.c > bob > hide-and-seek-3",
      "[16236] 김철수.c > 김철수 > shark", "16236번_이영희.c > 이영희 > shark",
      "박민_아기상어.c > 박민 > shark"}},
    /* A name inside a longer word or number does not match, nor do two names together. */
    {{"sharkey.c > sharkey >", "20216236.c > 20216236 >", "162_36.c > 162_36 >",
      "x/shark_13549.c > x >"}},
    {{"student2/2.c > student2 > 2", "student2/a.c > student2 > A", "kim_a.c > kim > A"}},
    {{"class/alice/src/main.c > alice >", "class/bob.zip/bob/x.c > bob >"}},
    {{"class/alice.c > alice >", "class/bob.c > bob >"}},
    {{"alice/shark.c > alice > shark", "alice/13549/main.c > alice > hide-and-seek-3"}},
    {{"midterm-shark/alice.c > alice > shark", "midterm-13549/bob.c > bob > hide-and-seek-3"}},
    {{"01-shark/alice.c > alice > shark", "02-13549/bob.c > bob > hide-and-seek-3"}},
    {{"hw1/alice/shark.c > alice > shark", "hw3/alice/13549.c > alice > hide-and-seek-3"}},
    {{"alice_shark.zip/bfs.c > alice > shark", "bob_shark.tar.gz/bfs.c > bob > shark"}},
    /* Letters beyond ASCII have a case too, and do not end a word. */
    {{"kim_ÉTOILE.c > kim > étoile", "leeЗвезда.c > lee > étoile", "Léa.c > Léa >"}},
    {{"shark/Émile.c > Émile > shark", "13549/émile.c > Émile > hide-and-seek-3"}},
    {{"Kim.c > Kim >", "kim.c > kim >"}},
    {{"shark.c > shark > shark", "main.c > main >"}},
    {{"alice/a.out > alice >", "min.kim.bin > min.kim >"}},
    {{"mon/alice.c > alice >", "tue/bob/x.c > bob >"}, .name_level = 2},
    {{"alice_13549.c > alice > hide-and-seek-3", "student2.c > student2 >"}, .graded = 1},

    {{"Ann Lee_101_assignsubmission_file/shark.c > Ann Lee > shark",
      "김철수_102_assignsubmission_file_/work.zip/src/13549.c > 김철수 > hide-and-seek-3",
      "Shark Kim_16236_assignsubmission_file_main.c > Shark Kim >",
      "Default group_assignsubmission_file/main.c > Default group >"}},
    /* Moodle numbers people anew for each assignment. */
    {{"shark.zip/Ann_1_assignsubmission_file/x.c > Ann > shark",
      "13549.zip/Ann_7_assignsubmission_file/x.c > Ann > hide-and-seek-3"}},
    {{"김민수_1_assignsubmission_file/x.c > 김민수 (1) >",
      "김민수_7_assignsubmission_file/x.c > 김민수 (7) >"}},
    {{"leeann_123_4567_shark.cpp > leeann > shark",
      "leeann_LATE_123_4568_13549-1.py > leeann > hide-and-seek-3",
      "team_red_16236_999_work.zip/main.c > team_red >"}},
    {{"mon/kim_11_1_x.c > kim (11) >", "tue/kim_12_3_x.c > kim (12) >",
      "mon/anon_qBH8b_51_x.c > anon (qBH8b) >", "tue/LATE_anon_77aZ1_52_x.c > anon (77aZ1) >"}},
    {{"alice/try_2024_05_x.c > alice >", "bob/x.c > bob >",
      "shark_2024_05_kim.c > 2024_05_kim > shark"}},
    /* Canvas groups, and names that are only numbered like them. */
    {{"lab1_123_4567_x.c > lab1 >", "section3_125_4569_main.c > section3 >"}},
    {{"hw_1_4_kim.c > hw_1_4_kim >", "hw_1_3_lee.c > hw_1_3_lee >"}},
    {{"lab1_01_7001_kim.c > lab1_01_7001_kim >", "lab3_03_7002_lee.c > lab3_03_7002_lee >"}},
    {{"hw1_2024_05_kim.c > hw1_2024_05_kim >", "hw3_2024_06_kim.c > hw3_2024_06_kim >"}},
    {{"Shark_alee_attempt_2025-03-03-10-00-00_x.zip/src/y.c > alee > shark",
      "Homework 2_bkim_attempt_2025-03-03-10-00-00_x.c > bkim >"}},
    {{"1-77 - Ann Lee-Kim - Mar 4, 2025 930 AM - shark - new.c > Ann Lee-Kim > shark",
      "2-77 - N0123 - Bo Kim - 4 mars 2025 21h30/x.c > N0123 - Bo Kim >",
      "3-77 - Cy Li- Mar 4, 2025 930 AM - x.c > Cy Li >"}},
    {{"Lee Ann 101 alee/2025-03-02-02-02-02/x.c > Lee Ann >",
      "Team 2 Group 7/2025-03-04-09-30-00/shark.c > Team 2 Group > shark"}},
    {{"shark-submissions/shark-ann/main.c > ann > shark",
      "shark-submissions/shark-main/main.c > main > shark"}},
    /* Outside a download a folder's name is kept whole. */
    {{"hw1-alee/x.c > hw1-alee >", "hw1-bkim/x.c > hw1-bkim >"}},
    {{"section1-01/main.c > section1-01 >", "section1-03/main.c > section1-03 >"}},
    {{"team 1/2025-03-04-09-30-00/x.c > team 1 >", "team 3/2025-03-04-09-30-00/x.c > team 3 >"}},
    {{"kim-min/x.c > kim-min >", "kim-ji/x.c > kim-ji >"}},
    {{"lab-1/main.c > lab-1 >", "lab-3/main.c > lab-3 >"}},

    /* What lies inside a project is no submitter. */
    {{"lab1/main.py > lab1 >", "lab1/lib/calc.py > lab1 >", "lab3/src/app/Main.java > lab3 >"}},
    {{"ann/src/app/Main.java > ann >", "ann/src/app/model/Adder.java > ann >"}},
    {{"src/main.c > input >", "src/add.c > input >", "lib/x.c > input >"}},
    {{"ann/run.py > ann >", "ann/lib/calc.py > ann >"}},
    {{"lab1/app/x.py > lab1 >", "lab3/app/y.py > lab3 >"}},
    {{"app/shark.c > app > shark", "bo/shark.c > bo > shark"}},
    {{"hw1/src/ann.c > ann >", "hw3/src/bo.c > bo >"}},
    {{"src/ann.c > ann >", "src/bo.c > bo >"}},
    {{"src/ann/main.c > ann >", "src/bo/main.c > bo >"}},
    {{"src/main.c > main >", "src/ann.c > ann >", "src/bo.c > bo >", "src/cy.c > cy >"}},
    {{"src/ann.c > ann >", "src/bo.c > bo >", "grade.sh > grade >"}},
    {{"main.c > input >", "src/add.c > input >", "src/read.c > input >"}},
    {{"run.sh > run >", "src/ann/main.c > ann >", "src/bo/main.c > bo >"}},
    {{"ann/main.c > ann >", "lib/main.c > lib >", "bo/main.c > bo >"}},
    {{"main.c > main >", "ann.c > ann >", "tests/gen.py > gen >"}},
};

TEST_EACH(reads_submitters_and_problems, layouts)
{
    AUTO_ARENA struct arena arena = {0};
    SCOPED(problem_names_free) struct problem_names problems = {0};
    for (int i = 0; i < (int)COUNT_OF(known); i++)
        problem_names_add(&problems, known[i], !layouts[_i].graded || i < layouts[_i].graded);

    const char *const *files = layouts[_i].files;
    struct attribution attributions[COUNT_OF(layouts[_i].files)];
    size_t count = 0;
    for (; files[count]; count++) {
        const char *path = arena_memdup(&arena, files[count], strcspn(files[count], ">") - 1);
        attributions[count] =
            (struct attribution){path, true, strstr(path, ".out") || strstr(path, ".bin")};
    }
    attribute(&problems, layouts[_i].name_level, attributions, count, &arena);
    for (size_t i = 0; i < count; i++) {
        const struct attribution *read = &attributions[i];
        ck_assert_str_eq(arena_printf(&arena, "%s > %s >%s%s", read->path, read->submitter,
                                      read->match ? " " : "",
                                      read->match ? known[read->problem]->id : ""),
                         files[i]);
    }
}

TEST(any_path_has_a_submitter)
{
    static const char *const pieces[] = {"/",
                                         "_",
                                         ".",
                                         " ",
                                         "[",
                                         "]",
                                         "1",
                                         "16236",
                                         "shark",
                                         "A",
                                         "김",
                                         "번",
                                         "LATE",
                                         "anon",
                                         ".zip",
                                         ".c",
                                         "main",
                                         "_assignsubmission_file",
                                         "src",
                                         "_attempt_",
                                         "2025-03-03-10-00-00",
                                         "1-2 - ",
                                         " - Mar 4, 2025 930",
                                         "-submissions",
                                         "text.html"};
    SCOPED(problem_names_free) struct problem_names problems = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        problem_names_add(&problems, known[i], true);
    unsigned seed = 1;
    for (int round = 0; round < 3000; round++) {
        AUTO_ARENA struct arena arena = {0};
        struct attribution attributions[3];
        for (size_t i = 0; i < COUNT_OF(attributions); i++) {
            attributions[i] = (struct attribution){"", rand_r(&seed) % 4 > 0};
            for (int left = 1 + rand_r(&seed) % 10; left > 0; left--)
                attributions[i].path = arena_printf(&arena, "%s%s", attributions[i].path,
                                                    pieces[rand_r(&seed) % COUNT_OF(pieces)]);
        }
        attribute(&problems, round % 3, attributions, COUNT_OF(attributions), &arena);
        for (size_t i = 0; i < COUNT_OF(attributions); i++)
            ck_assert_msg(*attributions[i].submitter, "no submitter for %s", attributions[i].path);
    }
}
