/* Loads each input as the problem.xml of a folder that has the files which the seed names. */
#include "problem/problem.h"
#include "report/problem_json.h"
#include "tests/fuzz/scratch.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void make_folder(void)
{
    static const char *const names[] = {
        "outside",
        "p/tests/01",
        "p/tests/01.a",
        "p/files/bounds.py",
        "p/files/check.py",
        "p/files/gen.py",
        "p/files/several.py",
        "p/files/validate.py",
        "p/files/tests/validator-tests/01",
        "p/solutions/main.py",
        "p/statements/english/problem.tex",
        "p/statements/english/example.01",
        "p/statement-sections/korean/legend.tex",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        scratch_write(names[i], "1\n", 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool ready;
    if (!ready)
        make_folder();
    ready = true;
    scratch_write("p/problem.xml", data, size);
    AUTO_FREE char *dir = scratch_join("p");
    struct error err;
    SCOPED(problem_release) struct problem *problem = problem_load(dir, &err);
    if (!problem) {
        if (err.fault == FAULT_JUDGE || !strstr(err.message, "problem."))
            abort();
        return 0;
    }
    struct digest digest;
    AUTO_STRLIST struct strlist paths = {0};
    problem_paths(problem, &paths);
    AUTO_JSON json_t *document = problem_to_json(problem);
    if (!problem_digest(problem, &digest, &err) || !document)
        abort();
    for (size_t i = 0; i < paths.count; i++)
        if (strstr(paths.items[i], "/outside"))
            abort();
    return 0;
}
