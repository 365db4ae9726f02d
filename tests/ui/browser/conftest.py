import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.serving import home_with_resources, serve
from tests.ui.browser.actions import PATIENCE


@pytest.fixture(scope="session")
def browser(unavailable):
    names = [os.environ.get("SEMSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unavailable("Chromium is not on PATH or in SEMSIM_CHROMIUM")
    with sync_playwright() as playwright:
        # Emulating a GPU takes more time than the pages do.
        flags = ["--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]
        flags += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def app_home(tmp_path_factory):
    return home_with_resources(tmp_path_factory.mktemp("home"))


class Server:
    """The app's process, which a test may stop, and start again at the same address."""

    def __init__(self, home):
        self.home = home
        self.url = ""
        self.running = ExitStack()

    def start(self):
        command = ["semsim", "app", "--fast", "--no-browser", "--port"]
        port = urlsplit(self.url).port or 0
        self.url = self.running.enter_context(
            serve(command, self.home, port, SEMSIM_HOME=str(self.home))
        )

    def stop(self):
        self.running.close()


@pytest.fixture(scope="session")
def server(browser, app_home):
    server = Server(app_home)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def app(server):
    return server.url


@pytest.fixture(scope="session")
def idle_tabs():
    """A tab that has the app's scripts compiled loads it in less than half the time."""
    return []


@pytest.fixture
def visit(browser, idle_tabs):
    """Opens an address as a new visitor. Requests to other hosts fail, and so does the test."""
    tabs, faults = [], []

    def check(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(request.url)

    def fail(error):
        faults.append(error)

    def visit(url, width=1400, height=1000, theme="light"):
        page = idle_tabs.pop() if idle_tabs else browser.new_context().new_page()
        tabs.append(page)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE)
        page.on("request", check)
        page.on("pageerror", fail)
        page.goto(url)
        return page

    yield visit
    for page in reversed(tabs):
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.remove_listener("request", check)
        page.remove_listener("pageerror", fail)
        origin = "{}://{}".format(*urlsplit(page.url))
        page.goto("about:blank")
        page.mouse.move(0, 0)
        # The session stays attached, so that its end cannot undo what Playwright emulates.
        session = page.context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        if origin.startswith("http"):
            session.send(
                "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"}
            )
        idle_tabs.append(page)
    assert not faults
