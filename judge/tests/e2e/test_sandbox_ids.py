"""A program's user and group ids stay as they are, whatever it is told."""

import json

import pytest

SET_IDS = """#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
int main(void) {
    uid_t user = geteuid();
    gid_t group = getegid();
    printf("%d %d ", setresuid(-1, user + 1, -1), setresgid(-1, group + 1, -1));
    printf("%d %d ", setresuid(user + 1, -1, -1), setresgid(group + 1, -1, -1));
    puts(geteuid() == user && getegid() == group ? "same" : "changed");
}
"""


@pytest.mark.parametrize("processes, answer", [
    (True, "0 0 -1 -1 same"),  # GNU make starts nothing unless the first two succeed
    (False, "-1 -1 -1 -1 same"),
])
def test_ids_cannot_be_changed(judge, processes, answer):
    problem = {"limits": {"processes": processes}, "tests": {"answer": answer}}
    judge("run", judge.write("p.yaml", json.dumps(problem)), judge.write("a.c", SET_IDS), status=0)
