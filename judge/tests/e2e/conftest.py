"""Fixtures for the end-to-end tests, which drive the built programs as a user would."""

import os

import pytest

from harness import Judge

pytest_plugins = ["server"]

# A sanitizer's own status, 1, would read as a rejection.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1")


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One compile cache for the whole run, so that each program is built once."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def judge(tmp_path, tmp_path_factory, shared_cache):
    """Runs `judge` in the test's own empty folder, with private settings."""
    return Judge(tmp_path, tmp_path_factory.mktemp("settings"), shared_cache)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be skipped."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
