import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from semsim import resources

expect.set_options(timeout=90_000)


@contextmanager
def serve(command, cwd, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [sys.executable, "-m", *command, str(port)]
    process = subprocess.Popen(arguments, cwd=cwd, env=os.environ | environment)
    try:
        while process.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="session")
def browser(unavailable):
    names = [os.environ.get("SEMSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unavailable("Chromium is not on PATH or in SEMSIM_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def app(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")  # for the saved analyses; the resources are shared
    (resources.home() / "resources").mkdir(parents=True, exist_ok=True)
    (home / "resources").symlink_to(resources.home() / "resources", target_is_directory=True)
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
            viewport={"width": width, "height": height}, color_scheme=theme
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
