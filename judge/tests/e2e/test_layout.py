"""The code keeps to docs/architecture.md, and the docs' links lead somewhere."""

import collections
import re

from harness import ROOT


def test_each_folder_includes_only_those_below_it():
    listed = re.findall(r"^  (\w+)/ ", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert sorted(listed) == sorted(p.name for p in (ROOT / "judge").iterdir())
    layers = [name for name in listed if name != "tests"]
    upward = [
        f"{source.relative_to(ROOT)} includes {used}/"
        for rank, layer in enumerate(layers)
        for source in (ROOT / "judge" / layer).rglob("*.[ch]") if "assets" not in source.parts
        for used in re.findall(r'^#include "(\w+)/', source.read_text(), re.M)
        if used not in layers[rank:]]
    assert upward == []


def test_each_struct_and_enum_tag_is_defined_once():
    places = collections.defaultdict(list)
    for source in (ROOT / "judge").rglob("*.[ch]"):
        if "assets" not in source.parts:
            for tag in re.findall(r"\b(?:struct|enum|union) (\w+) \{", source.read_text()):
                places[tag].append(str(source.relative_to(ROOT)))
    assert "result" in places
    assert {tag: files for tag, files in places.items() if len(files) > 1} == {}


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_in_the_docs_lead_somewhere():
    broken, links = [], 0
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            links += 1
            target = page.parent / path if path else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert links > 0 and broken == []
