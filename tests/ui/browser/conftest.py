import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import home_with_resources, serve

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser(unavailable):
    names = [os.environ.get("SEMSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unavailable("Chromium is not on PATH or in SEMSIM_CHROMIUM")
    with sync_playwright() as playwright:
        # Emulating a GPU takes more time than the pages do.
        flags = ["--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def app(browser, tmp_path_factory):
    home = home_with_resources(tmp_path_factory.mktemp("home"))
    with serve(["semsim", "app", "--no-browser", "--port"], home, SEMSIM_HOME=str(home)) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. Requests to other hosts are blocked, and fail the test."""
    contexts, faults = [], []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def visit(url, width=1400, height=1000, theme="light"):
        context = browser.new_context(
            viewport={"width": width, "height": height}, color_scheme=theme, reduced_motion="reduce"
        )
        contexts.append(context)
        context.route(lambda address: urlsplit(address).hostname not in (None, "127.0.0.1"), block)
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        faults += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults
