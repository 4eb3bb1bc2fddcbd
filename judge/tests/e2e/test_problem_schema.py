"""Holds the JSON Schema of problem files, and their two manuals, to the loader."""

import json
import re

import jsonschema
import pytest
import yaml

from harness import FIXTURES, PROBLEMS, ROOT

SCHEMA = json.loads((ROOT / "docs" / "problem.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
USABLE = {"tests": {"input": "1", "answer": "1"}}
NOTHING_LIKE_A_KEY = "zzzzzzzzzzzzzzzzzzzz"


def places(schema, path=()):
    """Each map or choice that the schema allows, and the keys that lead to it (0 for a list)."""
    if "$ref" in schema:
        schema = SCHEMA["definitions"][schema["$ref"].split("/")[-1]]
    if "properties" in schema or "enum" in schema:
        yield path, schema
    for part in schema.get("anyOf", []) + schema.get("allOf", []):
        yield from places(part, path)
    for key, part in schema.get("properties", {}).items():
        yield from places(part, (*path, key))
    if "items" in schema:
        yield from places(schema["items"], (*path, 0))


def nested(path, value):
    """A problem that has the value at that place, and what the loader wants before it looks."""
    siblings = {"path": "a.py"}
    if path[:1] == ("groups",):
        siblings = {"name": "inline", "points": 1}
    elif path[:1] == ("comparison",) or "tests" in path:
        siblings = {}
    for depth, key in reversed(list(enumerate(path))):
        value = [value] if key == 0 else {**(siblings if depth else USABLE), key: value}
    return value


def load(judge, document, status=None):
    judge.write("a.py", "")
    return judge("show", judge.write("p.yaml", json.dumps(document)), status=status)


PLACES = list(places(SCHEMA))


@pytest.mark.parametrize("path, schema", PLACES, ids=[".".join(map(str, p)) for p, _ in PLACES])
def test_the_loader_knows_the_same_keys_and_choices(judge, path, schema):
    wrong = NOTHING_LIKE_A_KEY if "enum" in schema else {NOTHING_LIKE_A_KEY: 1}
    told = load(judge, nested(path, wrong), status=2).stderr
    known = re.search(r"(?:use one of:|choose) (.*)", told)
    assert known, told
    assert set(re.split(", | or ", known[1])) == set(schema.get("enum") or schema["properties"])
    assert "enum" in schema or schema["additionalProperties"] is False


@pytest.mark.parametrize("manual", ["problems.md", "man/judge-problem.5"])
def test_the_manual_names_every_key_and_choice(manual):
    words = set(re.findall(r"\w+", (ROOT / "docs" / manual).read_text()))
    known = {word for _, schema in PLACES for word in schema.get("enum") or schema["properties"]}
    assert known - words == set()


def test_real_problem_files_fit():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    files = [*PROBLEMS.glob("*/problem.yaml"), *FIXTURES.glob("releases/*/problems/**/*.yaml")]
    assert len(files) >= 8
    for file in files:
        VALIDATOR.validate(yaml.safe_load(file.read_text()))


@pytest.mark.parametrize("change, valid", [
    ({"version": 1}, True),
    ({"version": 2}, False),
    ({"title": {"pt-BR": "Soma"}}, True),
    ({"title": {"english": "Sum"}}, False),
    ({"title": ["Sum"]}, False),
    ({"aliases": 7}, True),
    ({"limits": {"time": "1.5 s", "memory": "64m", "threads": 1024}}, True),
    ({"limits": {"time": 2}}, False),
    ({"limits": {"memory": "256"}}, False),
    ({"limits": {"threads": 1025}}, False),
    ({"limits": {"processes": "perhaps"}}, False),
    ({"comparison": "floats:1e-4"}, True),
    ({"comparison": {"tolerance": -1}}, False),
    ({"comparison": "lines", "checker": "a.py"}, False),
    ({"checker": "a.py", "passes": 100}, True),
    ({"checker": "a.py", "passes": 101}, False),
    ({"generator": "a.py", "generators": "a.py"}, False),
    ({"reference": {"language": "c"}}, False),
    ({"reference": {"path": "a.py", "solver": "shark"}}, False),
    ({"reference": "a.py", "tests": [{"generator": "a.py", "count": 10000}]}, True),
    ({"reference": "a.py", "tests": [{"generator": "a.py", "count": 10001}]}, False),
    ({"tests": [{"answer": "1"}]}, True),
    ({"tests": [{"name": "a"}], "reference": "a.py"}, False),
    ({"tests": [{"input": "1", "input_file": "a.py", "answer": "1"}]}, False),
    ({"tests": [{"args": ["-n", 1], "files": {"d/a": "1"}, "expect_files": {"..b": 2}}]}, True),
    ({"tests": [{"exit_code": 255}]}, True),
    ({"tests": [{"exit_code": 256}]}, False),
    ({"tests": [{"expect_files": {"d/../../a": "1"}}]}, False),
    ({"io": {"input": "a.in", "output": "a.out"}}, True),
    ({"io": {"output": "/a.out"}}, False),
    ({"io": {"input": "a.in"}, "interactor": "a.py"}, False),
    ({"comparison": "prompts:1e-4"}, True),
    ({"groups": [{"name": "inline", "points": 0.5}]}, True),
    ({"groups": [{"name": "inline"}]}, False),
    ({"groups": []}, False),
    ({"signature": "int f(int a)"}, True),
    ({"input": []}, False),
], ids=str)
def test_both_accept_or_both_refuse(judge, change, valid):
    document = {**USABLE, **change}
    assert VALIDATOR.is_valid(document) == valid
    load(judge, document, status=0 if valid else 2)


def test_the_first_example_of_the_manual_works(judge):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "problems.md").read_text(), re.S)[1]
    judge.write("sum/problem.yaml", example)
    judge("run", "sum", judge.write("a.py", "print(sum(map(int, input().split())))"), status=0)
