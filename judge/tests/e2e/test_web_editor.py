"""The editor of a problem's page, and that it loses nothing, in Chromium."""

import pytest
from selenium.webdriver.common.keys import Keys

from browser import emulate, screenshot, wait_for
from classroom import zip_of
from harness import write
from server import eventually
from test_web import page  # noqa: F401
from workbench import (ADDS, DEPTH_FIRST, SUBTRACTS, choose, control, draft,  # noqa: F401
                       intercept, marked_lines, rewrite, server, student, submissions, type_input)

extended = pytest.mark.extended


def focus_is_in(page, selector):
    return bool(page.all(f"{selector}:focus-within"))


def save_elsewhere(student, source):
    student.post("/api/v1/problems/sum/draft", {"source": source}, status=200)


def fetched_more(page):
    return page.driver.execute_script("""return performance.getEntriesByType("resource")
        .some(({ name }) => name.endsWith("/more.js"))""")


def test_every_language_is_listed_in_order_and_highlighted(page, student):
    languages = [each for each in student.get("/api/v1/languages").json["languages"]
                 if each["extensions"]]
    page.visit(student, "problems/sum")
    choose(page, "python")
    languages.sort(key=lambda each: (not each["available"], each["name"].lower()))
    listed = [option.get_property("value") for option in page.all("#language option")]
    assert [id for id in listed if id not in ("", "cpp", "csharp")] == [
        each["id"] for each in languages if each["id"] not in ("cpp", "csharp")]
    assert not fetched_more(page)

    page.paste("unless gets\n  puts 0\nend\n")
    choose(page, "ruby")
    page.shows("unless", "#source .cm-keyword")
    assert fetched_more(page)
    modes = page.driver.execute_script("return Object.keys(CodeMirror.mimeModes)")
    assert {each["highlight"] for each in languages} <= set(modes)


def test_typing_is_highlighted_indented_and_undone_and_sends_nothing(page, student):
    page.visit(student, "problems/sum")
    choose(page, "python")
    page.one("#source").click()
    page.keys("def f(x):", Keys.ENTER, "return x", Keys.ENTER, Keys.TAB, "pass")
    assert page.code() == "def f(x):\n    return x\n    pass"
    assert page.texts("#source .cm-keyword") == ["def", "return", "pass"]
    assert page.texts(".CodeMirror-code .CodeMirror-linenumber") == ["1", "2", "3"]
    control(page, "z")
    assert "pass" not in page.code() and page.code().startswith("def f")

    assert "Esc, then Tab" in page.text("#way-out")
    page.keys(Keys.ESCAPE, Keys.TAB)
    assert not focus_is_in(page, "#source") and submissions(student) == []
    assert page.driver.execute_script("""return performance.getEntriesByType("resource")
        .filter(({ name }) => !name.startsWith(location.origin))""") == []


@extended
def test_a_file_that_is_indented_with_tabs_stays_so(page, student):
    page.visit(student, "problems/sum")
    choose(page, "python")
    page.paste("if 1:\n\tx = 1")
    page.keys(Keys.ENTER, Keys.TAB, "y")
    assert page.code() == "if 1:\n\tx = 1\n\t\ty"


@extended
def test_the_keys_that_the_manual_lists(page, student):
    page.visit(student, "problems/sum")
    page.paste(ADDS.strip())
    page.shows("Detected: Python", "#language option")
    for key, code in ("/", f"# {ADDS}"), ("z", ADDS), ("y", f"# {ADDS}"), ("/", ADDS):
        control(page, key)
        assert page.code() == code.strip()
    control(page, "'")
    page.shows("Right on this input", "#run")
    control(page, "f")
    page.keys("split", Keys.ENTER)
    assert page.text(".cm-searching") == "split" and submissions(student) == []


@extended
def test_without_codemirror_there_is_a_plain_box(page, student):
    page.driver.execute_cdp_cmd("Network.enable", {})
    page.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/lib/codemirror/*"]})
    try:
        page.visit(student, "problems/sum")
        page.one("#source > textarea").send_keys("if 1:", Keys.ENTER, Keys.TAB, "print(1 // 0)")
        assert page.code() == "if 1:\n    print(1 // 0)"
        page.keys(Keys.ESCAPE, Keys.TAB)
        assert not focus_is_in(page, "#source")
        page.press("Submit")
        page.press("Line 2")
        assert page.one("#source > textarea").get_property("selectionStart") == 6
        screenshot(page.driver, "plain-box")
    finally:
        page.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})


FAULTS = [
    ("a.c", "int main(void) {\n  int a = 1;\n  return b;\n}\n", 3, "undeclared"),
    ("a.c", "#include <assert.h>\nint main(void) {\n  assert(0);\n}\n", 3, "Assertion"),
    ("a.cpp", "#include <vector>\nint main() {\n  std::vector<int> v = 1;\n}\n", 3, "conversion"),
    ("a.py", "x = 1\nprint(x +)\n", 2, "SyntaxError"),
    ("decoder.py", "import json\ndef f():\n    json.loads('x')\nf()\n", 3, "JSONDecodeError"),
    ("a.js", "const a = 1;\nconst b = ;\n", 2, "SyntaxError"),
    ("a.js", "function f(a) {\n  return a.b.c;\n}\nf({});\n", 2, "TypeError"),
    ("a.java", "class A {\n  public static void main(String[] a) {\n    int b = a;\n  }\n}\n", 3,
     "incompatible"),
    ("a.java", "public class List {\n  public static void main(String[] a) {\n"
     "    java.util.List.of().get(1);\n  }\n}\n", 3, "IndexOutOfBounds"),
    ("a.go", "package main\nfunc main() {\n\tb = 1\n}\n", 3, "undefined"),
    ("a.go", "package main\nfunc main() {\n\tvar a []int\n\ta[1] = 1\n}\n", 4, "out of range"),
    ("a.rs", "fn main() {\n    let a: i32 = \"\";\n}\n", 2, "mismatched"),
    ("a.rs", "fn main() {\n    let a: Vec<i32> = vec![];\n    a[1];\n}\n", 3, "out of bounds"),
]


@extended
@pytest.mark.parametrize("name, source, line, cause", FAULTS,
                         ids=[f"{fault[0]}-{fault[3]}" for fault in FAULTS])
def test_a_fault_marks_its_line_in_the_source_view_and_the_editor(
        page, student, name, source, line, cause):
    page.visit(student, f"submissions/{student.submit('sum', name, source)}")
    page.shows(cause, ".line-error .line-note")
    assert marked_lines(page) == [line]
    page.press("Edit a copy")
    page.shows(cause, "#source .line-error .line-note")
    assert marked_lines(page) == [line]


@extended
def test_marks_lead_to_their_lines_and_go_when_the_code_changes(page, student):
    emulate(page.driver, width=1366, height=650)
    page.visit(student, "problems/sum")
    page.paste("#include <stdio.h>\nint main(void) {\n" + "\n" * 60 + "  return b;\n}" + "\n" * 60)
    page.press("Submit")
    page.press("Line 63")
    screenshot(page.driver, "compile-error")
    assert marked_lines(page) == [63]
    page.keys("int b; ")
    assert "  int b; return b;" in page.code()
    assert marked_lines(page) == [] and not page.all(".lines button")


@extended
def test_a_project_s_fault_is_marked_in_its_own_file(page, student):
    upload = zip_of({"main.py": "from lib import tool\ntool.f(input())\n", "a/tool.py": "\n" * 9,
                     "lib/tool.py": "def f(x):\n    x = 0\n    return 1 // x\n"})
    page.visit(student, f"submissions/{student.submit('sum', 'a.zip', upload)}")
    page.press("lib/tool.py:3")
    assert "lib/tool.py" in page.text("details:has(.line-error) summary")
    assert marked_lines(page) == [3]
    screenshot(page.driver, "source-view")


@extended
def test_a_function_s_signature_and_starter_code_follow_the_language(page, student):
    page.visit(student, "problems/ricochet")
    assert "solution(string[] board)" in page.text("#signature")
    choose(page, "cpp")
    assert "int solution(vector<string> board)" in page.text("#signature")
    assert "int solution(vector<string> board) {" in page.code()
    choose(page, "python")
    assert page.code() == "def solution(board):\n    pass\n"
    rewrite(page, "mine")
    choose(page, "javascript")
    assert page.code() == "mine" and "function solution(board)" in page.text("#signature")
    page.press("Starter code")
    assert page.code().startswith("function solution(board) {")
    page.press("Bring back earlier code")
    assert page.code() == "mine"

    page.visit(student, "problems/twice")
    assert page.code().startswith("function solution(n) {")
    assert draft(student, "twice")["source"] == ""


@extended
def test_what_a_file_or_a_copy_replaces_can_be_brought_back(page, student, tmp_path):
    job = student.submit("sum", "old.py", SUBTRACTS)
    page.visit(student, "problems/sum")
    page.paste("first")
    for name in "a.py", "b.py":
        page.one("#file").send_keys(str(write(tmp_path / name, f"# {name}\n")))
        page.shows(name, ".filename")
    page.one("#source").click()
    control(page, "z")
    control(page, "z")
    assert page.code() == "first" and page.text(".filename") == ""

    page.one("#file").send_keys(str(tmp_path / "a.py"))
    page.shows("a.py", ".filename")
    rewrite(page, "second")
    page.driver.execute_script(f"location.hash = '#/submissions/{job}'")
    page.press("Edit a copy")
    page.shows("old.py", ".editor .filename")
    eventually(lambda: draft(student)["source"] == SUBTRACTS)
    page.driver.refresh()
    assert page.code() == SUBTRACTS
    for source in "second", "first", "second":
        page.press("Bring back earlier code")
        assert page.code() == source


@extended
def test_code_that_was_all_selected_and_typed_over_outlasts_a_reload(page, student):
    page.visit(student, "problems/sum")
    page.paste(ADDS)
    rewrite(page, "c")
    page.keys(Keys.BACKSPACE, "v")
    eventually(lambda: draft(student)["source"] == "v")
    page.driver.refresh()
    page.press("Bring back earlier code")
    assert page.code() == ADDS


@extended
def test_closing_the_tab_keeps_the_last_key(page, student):
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit(student, "problems/sum")
    page.paste(ADDS)
    page.driver.close()
    page.driver.switch_to.window(first)
    eventually(lambda: draft(student)["source"] == ADDS)
    page.visit(student, "problems/sum")
    assert page.code() == ADDS


@extended
def test_a_tab_that_was_left_open_takes_in_later_work(page, student):
    page.visit(student, "problems/sum")
    page.paste("here")
    page.shows("Draft saved")
    student.post("/api/v1/problems/sum/draft", {"source": "else\r\nwhere", "state": "?"},
                 status=200)
    page.driver.execute_script("dispatchEvent(new Event('focus'))")
    wait_for(page.driver, lambda: page.code() == "else\nwhere")
    page.press("Bring back earlier code")
    assert page.code() == "here"


@extended
def test_when_two_edit_at_once_both_texts_are_kept(page, student):
    page.visit(student, "problems/sum")
    page.paste("both")
    page.shows("Draft saved")
    save_elsewhere(student, "there")
    page.keys(" here")
    page.shows("also changed in another tab")
    screenshot(page.driver, "conflict")
    eventually(lambda: draft(student)["source"] == "both here")
    page.driver.refresh()
    for source in "there", "both here":
        page.press("Bring back earlier code")
        assert page.code() == source


@extended
def test_a_tab_whose_code_is_unchanged_does_not_put_it_back_over_newer_code(page, student):
    page.visit(student, "problems/sum")
    page.paste("older")
    page.shows("Draft saved")
    save_elsewhere(student, "newer")
    type_input(page, "1 2")
    eventually(lambda: draft(student)["state"].get("input") == "1 2")
    assert page.code() == draft(student)["source"] == "newer"


@extended
def test_a_save_whose_answer_was_lost_is_not_taken_for_another_tab_s(page, student):
    page.visit(student, "problems/sum")
    page.one("#source")
    intercept(page, "/draft", "send().then(() => { throw new TypeError(); })")
    page.paste("one")
    page.shows("Not saved as a draft")
    page.keys(" two")
    page.driver.execute_script("window.fetch = realFetch")
    page.shows("Draft saved")
    assert draft(student)["source"] == "one two" and draft(student)["state"]["earlier"] == []


@extended
def test_a_draft_of_the_released_page_does_not_replace_a_newer_one(page, student):
    save_elsewhere(student, "newer")
    page.driver.get(f"{student.url}/icon.svg")
    page.driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
    page.driver.execute_script(
        "localStorage.token = arguments[0]; sessionStorage['draft sum'] = arguments[1]",
        student.token, '{"filename": "", "source": "older", "language": "c"}')
    page.driver.get(f"{student.url}/#/problems/sum")
    eventually(lambda: draft(student)["state"].get("earlier"))
    assert page.code() == "newer"
    page.press("Bring back earlier code")
    assert page.code() == "older"


@extended
def test_korean_is_composed_while_marks_go_and_the_draft_is_saved(page, student):
    def compose(*steps):
        for text in steps:
            page.driver.execute_cdp_cmd("Input.imeSetComposition",
                                        {"text": text, "selectionStart": 1, "selectionEnd": 1})
            eventually(lambda: draft(student)["source"].endswith(text))
        page.driver.execute_cdp_cmd("Input.insertText", {"text": steps[-1]})

    page.visit(student, "problems/sum")
    page.paste("print(1 // 0) # ")
    control(page, Keys.ENTER)
    page.one(".line-note")
    compose("ㅎ", "하", "한")
    compose("ㄱ", "글")
    assert page.code() == "print(1 // 0) # 한글" and marked_lines(page) == []


@extended
def test_a_reload_keeps_the_search_the_run_and_the_input(page, student):
    page.visit(student, "problems/ricochet")
    page.paste(DEPTH_FIRST)
    type_input(page, "3 3\nR.G\n...\n...\n")
    page.press("Run")
    page.shows("Right on this input", "#run")
    page.press("Find a counterexample")
    page.shows("fails on this input", "#search")
    shown = [page.text("#search"), page.text("#run")]
    eventually(lambda: "searches" in draft(student, "ricochet")["state"]["attempts"])
    page.driver.refresh()
    wait_for(page.driver, lambda: [page.text("#search"), page.text("#run")] == shown)
    assert page.one("#input").get_property("value") == "3 3\nR.G\n...\n...\n"
    assert page.code() == DEPTH_FIRST


@extended
def test_submit_waits_for_a_pick_that_follows_a_failed_one(page, student, tmp_path):
    page.visit(student, "problems/sum")
    page.driver.execute_script("""
        File.prototype.arrayBuffer = async function () {
            if (this.name === "unreadable.py") throw new Error("It cannot be read.");
            await new Promise((resolve) => (window.read = resolve));
            return Blob.prototype.arrayBuffer.call(this);
        }""")
    page.paste(SUBTRACTS)
    for name in "unreadable.py", "later.py":
        page.one("#file").send_keys(str(write(tmp_path / name, ADDS)))
    page.press("Submit")
    wait_for(page.driver, lambda: page.driver.execute_script("return Boolean(window.read)"))
    page.driver.execute_script("read()")
    page.shows("Accepted", "#outcome")
    assert [job["filename"] for job in submissions(student)] == ["later.py"]


@extended
def test_a_copy_keeps_the_version_of_its_language(page, student):
    job = student.submit("sum", "a.c", "int main(void) { return 0; }\n", language="c99")
    page.visit(student, f"submissions/{job}")
    page.shows("C 99", ".facts")
    page.press("Edit a copy")
    page.shows("C 99", "#language")
    page.press("Submit")
    again = f"/api/v1/submissions/{job + 1}/source"
    eventually(lambda: student.get(again).json.get("language_version") == "99")
