"""What the tests of a problem's page share: one server, and a new student on it for each test."""

import itertools
import json

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import wait_for
from course import make_course
from harness import PROBLEMS, write
from server import daemon_factory

LONG_INPUT = "".join(f"{n}\n" for n in range(50000))
ADDS = "print(sum(map(int, input().split())))\n"
SUBTRACTS = "a, b = map(int, input().split())\nprint(a - b)\n"
SLEEPS = "import time\ntime.sleep(50)\nprint(input())\n"
DEPTH_FIRST = (PROBLEMS / "ricochet/submissions/wrong_answer/depth_first.c").read_text()

numbers = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache):
    folder = make_course(tmp_path_factory.mktemp("problems"))
    write(folder / "long/problem.yaml", "feedback: full\ntests: data\n")
    write(folder / "long/data/1.in", LONG_INPUT)
    write(folder / "long/data/1.out", "x\n")
    write(folder / "made/problem.yaml",
          "feedback: full\nreference: solve.py\ntests: [{generator: make.py, seed: 50000}]\n")
    write(folder / "made/make.py", "import sys\nprint(*range(int(sys.argv[1])), sep='\\n')\n")
    write(folder / "made/solve.py", "print('x')\n")
    write(folder / "twice/problem.yaml", "signature: {function: 'int solution(int n)'}\n"
          "tests: [{input: '2', answer: '4', sample: true}]\n")
    write(folder / "reverse/problem.yaml", "signature: ListNode reverse(ListNode head)\n"
          "tests: [{args: [[1,2,3]], returns: [3,2,1], sample: true}]\n")
    write(folder / "unanswered/problem.yaml",
          "feedback: full\ninput: [n: 1..3]\ntests: [{input: '1', answer: '1', sample: true}]\n")
    with daemon_factory(tmp_path_factory, shared_cache) as daemons:
        yield daemons("--problems", PROBLEMS, problems=folder, diagnose=True)


@pytest.fixture
def student(server):
    return server.user(f"student{next(numbers)}")


def submissions(student):
    return student.get("/api/v1/submissions").json["submissions"]


def draft(student, problem="sum"):
    saved = student.get(f"/api/v1/problems/{problem}/draft").json
    return {**saved, "state": json.loads(saved["state"] or "{}")}


def control(page, key):
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()


def rewrite(page, source):
    page.one("#source").click()
    control(page, "a")
    page.driver.execute_cdp_cmd("Input.insertText", {"text": source})
    wait_for(page.driver, lambda: page.code() == source)


def choose(page, language):
    page.one(f"#language option[value={language}]").click()


def type_input(page, text):
    if not page.one("#input").is_displayed():
        page.press("Try your own input")
    page.one("#input").click()
    control(page, "a")
    page.keys(text)


def marked_lines(page, level="error"):
    return [int(number) for number in page.texts(f".line-{level} .CodeMirror-linenumber")]


def in_view(page, selector):
    """Whether its top and its bottom can be seen, with nothing over them and no scrolling."""
    return page.driver.execute_script("""
        const element = arguments[0];
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [top + 4, bottom - 4].every((y) =>
            element.contains(document.elementFromPoint((left + right) / 2, y)));
    """, page.one(selector))


def intercept(page, ending, reply):
    """Has the script `reply` answer requests whose address ends so. It can call `send()`."""
    page.driver.execute_script(f"""
        window.realFetch ??= fetch;
        window.fetch = (url, options) => {{
            const send = () => realFetch(url, options);
            return url.endsWith("{ending}") ? {reply} : send();
        }}""")
