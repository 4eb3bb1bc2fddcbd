"""Small problems, programs and archives for the tests of `judge batch`."""

import io
import tarfile
import zipfile

from harness import write

# Shell scripts need no compiler, and take a millisecond a test.
ADD = "#!/bin/sh\nread a b\necho $((a + b))\n"
MULTIPLY = "#!/bin/sh\nread a b\necho $((a * b))\n"
CRASH = "#!/bin/sh\necho oops >&2\nexit 7\n"
PAIRS = [(2, 2), (0, 0), (3, 4), (5, 6)]  # the sum is also the product for the first two


def signed(program, name):
    """The same behaviour from a different source."""
    return f"{program}# {name}\n"


def make_problems(folder):
    """Writes the problems `add` (alias 1000) and `multiply`, and returns their list."""
    for name, alias, answer in [("add", 1000, int.__add__), ("multiply", 10998, int.__mul__)]:
        write(folder / name / "problem.yaml",
              f"title: {name.title()} two\naliases: [{alias}]\n"
              "limits: {time: 2s}\ntests: tests\n")
        for number, (a, b) in enumerate(PAIRS, 1):
            write(folder / name / f"tests/{number}.in", f"{a} {b}\n")
            write(folder / name / f"tests/{number}.ans", f"{answer(a, b)}\n")
    return "./add,./multiply"


def write_all(folder, files):
    for name, content in files.items():
        write(folder / name, content)
    return folder


class Cp949Name(zipfile.ZipInfo):
    """As Korean Windows stores a name: in its code page, with no flag that says so."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("cp949"), self.flag_bits


def zip_of(files, member=zipfile.ZipInfo):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(member(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tar_of(files):
    """A pair (type, target) stands for a link or a special file."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                member.type, member.linkname = content
                archive.addfile(member)
            else:
                data = content if isinstance(content, bytes) else content.encode()
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def verdicts(document):
    return {(s["submitter"], s["problem"]): s["verdict"] for s in document["submissions"]}


def reasons(document):
    return {s["path"]: s["reason"] for s in document["skipped"]}


def totals(document):
    return {row["submitter"]: row["total"] for row in document["submitters"]}


def notes(document):
    return {row["submitter"]: row["note"] for row in document["submitters"] if row["note"]}
