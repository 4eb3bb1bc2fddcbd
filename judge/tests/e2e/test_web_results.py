"""That what a problem's page shows is true, and in view, in Chromium."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import emulate, overflows_sideways, screenshot, wait_for
from course import make_course
from server import eventually
from test_web import page  # noqa: F401
from workbench import (ADDS, DEPTH_FIRST, LONG_INPUT, SLEEPS, SUBTRACTS, choose,  # noqa: F401
                       control, draft, in_view, intercept, rewrite, server, student, submissions,
                       type_input)

pytestmark = pytest.mark.extended

REFUSAL = """new Response('{"error": "it has closed"}', { status: 403 })"""


def age(page, outcome="#outcome"):
    return page.text(f"{outcome} .old-note")


def test_a_result_is_old_while_the_code_differs_also_after_a_reload(page, student):
    page.visit(student, "problems/sum")
    page.paste(ADDS)
    page.press("Submit")
    page.shows("Accepted", "#outcome")
    assert age(page) == ""
    page.paste("x")
    assert "the code has changed" in age(page) and "old" in page.text("#submission-tab")
    eventually(lambda: draft(student)["source"] == ADDS + "x")
    page.driver.refresh()
    page.shows("Accepted", "#outcome")
    assert "the code has changed" in age(page)
    screenshot(page.driver, "old-result")
    rewrite(page, ADDS)
    assert age(page) == ""
    choose(page, "c")
    assert "the language has changed" in age(page)


def test_a_result_is_old_once_another_is_pending_or_refused(page, student):
    page.visit(student, "problems/sum")
    page.paste(ADDS)
    page.press("Submit")
    page.shows("Accepted", "#outcome")
    intercept(page, "/submissions", f"new Promise((ok) => (window.refuse = () => ok({REFUSAL})))")
    page.press("Submit")
    assert "Sending…" in page.text("#outcome") and "earlier attempt" in age(page)
    wait_for(page.driver, lambda: page.driver.execute_script("return Boolean(window.refuse)"))
    page.driver.execute_script("refuse()")
    page.shows("it has closed", "#outcome .error")
    assert "earlier attempt" in age(page) and "Sending" not in page.text("#outcome")
    screenshot(page.driver, "refused")


def test_a_function_s_failure_reads_as_a_call(page, student):
    page.visit(student, "problems/reverse")
    page.shows("reverse([1,2,3]) → [3,2,1]", ".sample")
    page.paste("class Solution:\n    def reverse(self, head):\n        return head\n")
    page.press("Submit")
    page.shows("reverse([1,2,3]) gave [1,2,3], expected [3,2,1]", "#outcome")
    screenshot(page.driver, "failed-call")
    type_input(page, "3 1 2")
    page.press("Run")
    page.shows("the input ends before `head` is complete")
    screenshot(page.driver, "call-without-arguments")


def test_a_search_without_a_reference_tells_its_slowest_run(page, student):
    page.visit(student, "problems/unanswered")
    page.paste("n = int(input())\nprint(n // (n - 2))\n")
    page.press("Find a counterexample")
    page.shows("fails on this input", "#search")
    assert "The slowest run took" in page.text("#search")
    screenshot(page.driver, "search-crash")
    rewrite(page, "print(input())\n")
    page.press("Find a counterexample")
    page.shows("No crash or exceeded limit found", "#search")
    assert "were not checked" in page.text("#search")
    assert "The slowest run took" in page.text("#search")
    screenshot(page.driver, "search-times")


def test_a_submission_a_run_and_a_search_each_keep_their_result(page, student):
    page.visit(student, "problems/ricochet")
    page.paste(DEPTH_FIRST)
    page.press("Submit")
    page.shows("tests passed", "#outcome")
    page.press("Find a counterexample")
    page.shows("fails on this input", "#search")
    page.press("Try this input")
    page.press("Run")
    page.shows("Wrong answer", "#run")
    assert "fails on this input" in page.text("#search")
    page.one("#submission-tab").click()
    assert "Wrong answer" in page.text("#outcome") and age(page) == ""
    page.one("#input").send_keys(" ")
    assert "the input has changed" in age(page, "#run") and age(page) == ""


def test_a_double_click_or_a_held_key_sends_one_submission(page, student):
    def hold_enter(modifiers):
        """The key is still down when the verdict comes."""
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "modifiers": modifiers}
        before = page.text("#outcome .title a")
        for repeat in False, True, True:
            page.driver.execute_cdp_cmd(
                "Input.dispatchKeyEvent",
                {"type": "keyDown", "text": "\r", "autoRepeat": repeat, **key})
            wait_for(page.driver, lambda: page.text("#outcome .title a") != before)
            page.shows("Accepted", "#outcome .result:not(.old)")
        page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "keyUp", **key})

    page.visit(student, "problems/sum")
    page.paste(ADDS)
    ActionChains(page.driver).double_click(page.one(".actions .primary")).perform()
    page.shows("Accepted", "#outcome")
    assert len(submissions(student)) == 1
    hold_enter(0)
    assert len(submissions(student)) == 2
    page.one("#source").click()
    hold_enter(2)  # Ctrl
    assert len(submissions(student)) == 3 and page.code() == ADDS


def test_a_running_program_is_said_to_run_is_not_sent_again_and_can_be_stopped(page, student):
    page.visit(student, "problems/sum")
    page.paste(SLEEPS)
    for action, outcome in ("Run", "#run"), ("Submit", "#outcome"):
        page.press(action)
        page.shows("Running…", outcome)
        page.press(action)
        assert "Compiling" not in page.text(outcome) and "Sending" not in page.text(outcome)
        page.one(f"{outcome} .cancel button").click()
        page.shows("Cancelled", outcome)
    assert len(submissions(student)) == 1


def test_the_language_shown_is_sent_and_a_choice_is_remembered(page, student):
    page.visit(student, "problems/sum")
    for count, (language, name, source) in enumerate([
        ("javascript", "JavaScript", "class Queue {\n  constructor() {}\n}\nconsole.log(3);\n"),
        ("python", "Python", f"# include both numbers\n{ADDS}"),
    ], 1):
        rewrite(page, source)
        page.shows(f"Detected: {name}", "#language option")
        page.press("Submit")
        eventually(lambda: len(submissions(student)) == count)
        assert submissions(student)[0]["language"] == language

    choose(page, "cpp")
    page.visit(student, "problems/exam")
    assert page.one("#language").get_property("value") == "cpp"
    page.paste(ADDS)
    page.shows("This looks like Python", "#language-doubt")
    page.press("Submit")
    page.shows("Compile error", "#outcome")
    assert submissions(student)[0]["language"] == "cpp"
    page.one("#language-doubt button").click()
    assert page.one("#language").get_property("value") == "python"


def test_code_of_no_known_language_is_not_sent(page, student):
    emulate(page.driver, width=375, height=667)
    page.visit(student, "problems/sum")
    page.paste("hello")
    page.press("Submit")
    page.shows("Choose the language", ".editor .error")
    assert page.all("#language:focus") and submissions(student) == []


def test_the_limits_are_those_of_the_chosen_language(page, student):
    page.visit(student, "problems/ricochet")
    for language, limits in [("python", ["8 s", "1.03 GiB", "limits for Python 3"]),
                             ("c", ["2 s", "512 MiB", "limits for C"])]:
        choose(page, language)
        assert page.texts("#statement .facts li")[:3] == limits


def test_a_misnamed_function_and_an_invalid_input_are_named_as_the_cause(page, student):
    page.visit(student, "problems/twice")
    page.paste("def solve(n):\n    return 2 * n\n")
    page.press("Submit")
    page.shows("`solution` was not found", "#outcome .hint")
    rewrite(page, "def solution(n):\n    return 2 * n\n")
    type_input(page, "two")
    control(page, Keys.ENTER)
    page.shows("This input is not valid", "#run .headline")
    assert "`n` needs an int (32 bits)" in page.text("#run")
    assert "driver" not in page.text("#run") and "Runtime error" not in page.text("#run")
    screenshot(page.driver, "invalid-input")


def test_the_page_recovers_by_itself_after_an_outage(page, daemons, tmp_path):
    daemon = daemons(problems=make_course(tmp_path))
    page.visit(daemon, "problems/sum")
    page.one("#source")
    daemon.kill()
    page.paste(ADDS)
    page.press("Submit")
    page.shows("keeps trying", "#outcome")
    page.shows("Not saved as a draft")
    screenshot(page.driver, "outage")
    page.press("History")
    page.shows("cannot be reached")
    daemon.start()
    page.shows("History", "h1")
    eventually(lambda: "submissions" in draft(daemon)["state"].get("attempts", {}))
    page.driver.back()
    page.shows("Accepted", "#outcome")
    assert len(submissions(daemon)) == 1 and page.code() == ADDS and age(page) == ""


def test_a_lost_answer_makes_no_second_submission_and_trying_can_be_stopped(page, student):
    page.visit(student, "problems/sum")
    page.paste(ADDS)
    intercept(page, "/submissions", "send().then(() => { window.tries = (window.tries ?? 0) + 1;"
              " throw new window.TypeError(); })")
    page.press("Submit")
    wait_for(page.driver, lambda: page.driver.execute_script("return window.tries > 1"))
    page.press("Stop trying")
    page.shows("it is in History", "#outcome")
    assert len(submissions(student)) == 1


@pytest.mark.parametrize("scheme, width, height", [
    ("light", 1366, 650), ("dark", 1366, 650), ("light", 375, 667), ("dark", 360, 640)])
def test_the_tests_the_difference_and_the_board_are_in_view(page, student, scheme, width, height):
    def look(name, *selectors):
        screenshot(page.driver, f"{name}-{scheme}-{width}")
        assert [each for each in selectors if not in_view(page, each)] == []
        assert not overflows_sideways(page.driver)

    emulate(page.driver, scheme, width, height)
    page.visit(student, "problems/ricochet")
    look("statement", "h1")
    page.paste(DEPTH_FIRST)
    page.shows("Detected: C", "#language option")
    look("editor", "#source", ".actions")
    page.press("Submit")
    page.one(".difference")
    look("tests", "#outcome .headline", ".tile[aria-pressed=true]", ".difference")
    page.to_editor()
    page.press("Find a counterexample")
    page.one(".board")
    look("board", "#search .headline", ".board")
    page.one("#search .input-actions button").click()
    page.press("Run")
    page.shows("Wrong answer", "#run")
    look("run", "#run .headline", "#run .pair", ".actions")
    page.one("#source").click()
    assert page.one("#input").is_displayed() == (width > 860)


@pytest.mark.parametrize("problem", ["long", "made"], ids=["stored", "generated"])
def test_a_failing_input_is_downloaded_whole_and_tried_with_one_click(
        page, student, tmp_path, problem):
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.visit(student, f"problems/{problem}")
    page.paste(SUBTRACTS)
    type_input(page, "mine")
    page.press("Submit")
    page.press("Download the input")
    eventually(lambda: [file.read_text() for file in tmp_path.glob("*.in")] == [LONG_INPUT])
    page.press("Try this input")
    wait_for(page.driver, lambda: page.one("#input").get_property("value") == LONG_INPUT)
    assert "too long to be kept" in page.text("#own-input")
    page.press("Bring back my input")
    assert page.one("#input").get_property("value") == "mine"

    page.one("#outcome .title a").click()
    page.shows("Submission", "h1")
    page.press("Try this input")
    wait_for(page.driver, lambda: page.one("#input").get_property("value") == LONG_INPUT)


@pytest.mark.parametrize("width", [1366, 375])
def test_the_editor_is_one_jump_from_the_top(page, student, width):
    emulate(page.driver, width=width, height=650)
    page.visit(student, "problems/ricochet")
    page.one("#source")
    assert in_view(page, "#source" if width > 860 else "#code-tab")
    ActionChains(page.driver).send_keys(Keys.TAB, Keys.ENTER, "typed").perform()
    assert page.code() == "typed" and in_view(page, "#source")


def test_the_divider_is_dragged_and_stays(page, student):
    page.visit(student, "problems/sum")
    before = page.one("#code").rect["width"]
    ActionChains(page.driver).drag_and_drop_by_offset(page.one(".divider"), -200, 0).perform()
    page.driver.refresh()
    assert page.one("#code").rect["width"] - before == pytest.approx(200, abs=20)
