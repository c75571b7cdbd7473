import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from served import Screen, Server

PATIENCE = 120_000  # ms, which is enough for a compile


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def screens(browser, server):
    """Opens pages, none of which may log an error."""
    contexts, errors = [], []

    def new(on=server, tolerate=None, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: request.url.startswith(on.url) or errors.append(request.url))
        page.on(
            "console",
            lambda said: said.type == "error" and not (tolerate and tolerate in said.text) and errors.append(said.text),
        )
        return Screen(page, on)

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def screen(screens):
    return screens()
