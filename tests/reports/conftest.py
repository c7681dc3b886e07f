import os
import shutil

import pytest

from hanoi_judge.judging.examination import examine
from hanoi_judge.reading.content import Content
from hanoi_judge.reading.options import Options
from hanoi_judge.reports.class_entry import Entry


@pytest.fixture
def entry():
    """A graded submission: `entry("ada", trace, disks=3, points=5)`."""

    def entry(user, trace, disks=3, **fields):
        found = examine(Content.of(trace), Options(disks, goal="C"))
        return Entry(user, result=found.result, examine=lambda: found, **fields)

    return entry


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Open a file. The test fails if the page complains, opens a dialog or fetches anything."""
    problems, pages = [], []

    def on_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            problems.append(request.url)

    def visit(path, **device):
        pages.append(page := browser.new_page(offline=True, **device))
        for event in "console", "pageerror", "dialog":
            page.on(event, lambda problem: problems.append(problem))
        page.on("request", on_request)
        page.goto(path.resolve().as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert problems == []
