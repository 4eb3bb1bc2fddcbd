"""Where the programs under test are, and how to run them."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
# The build under test, which `make test` makes with ASan and UBSan.
BUILD = Path(os.environ.get("JUDGE_BUILD", ROOT / "build")).resolve()
# The plain build, for tests that measure the judge's own memory or boot it in a guest.
RELEASE = ROOT / "build"
FIXTURES = ROOT / "testdata" / "fixtures"
PROBLEMS = ROOT / "problems"


def write(path, content):
    """Writes text or bytes unchanged, making folders as needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


class Judge:
    def __init__(self, cwd, settings, cache):
        self.cwd = cwd
        self.program = BUILD / "judge"
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith("JUDGE_")},
            "XDG_CACHE_HOME": str(cache),
            "XDG_CONFIG_HOME": str(settings / "config"),
            "XDG_DATA_HOME": str(settings / "data"),
        }

    def __call__(self, *args, status=None, input="", env=None, timeout=600):
        """Runs to the end. Checks the exit status if one is given."""
        done = subprocess.run(
            [self.program, *map(os.fspath, args)], cwd=self.cwd, env={**self.env, **(env or {})},
            input=input, capture_output=True, encoding="utf-8", timeout=timeout)
        told = f"exit {done.returncode}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
        assert done.returncode in ((0, 1, 2, 3) if status is None else (status,)), told
        return done

    def json(self, *args, **options):
        done = self(*args, "--json", **options)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def write(self, name, content):
        return write(self.cwd / name, content)
