import shutil
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import Site, session_cookies
from tests.live import running_server

ADMIN = "anna"
_CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 20_000
_project_numbers = count(1)

expect.set_options(timeout=_PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home"), WHITENOISE_AUTOREFRESH="true") as running:
        yield running


@pytest.fixture(scope="session")
def admin_client(server):
    with server.add_user(ADMIN, project="eerste", role="admin") as client:
        yield client


@pytest.fixture(scope="session")
def admin_cookies(server, admin_client):
    return session_cookies(server, ADMIN)


# Playwright keeps an event loop running in this thread, and Django refuses database calls beside one.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "the browser tests need `chromium` on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_CHROMIUM_FLAGS)


@pytest.fixture
def site(server, admin_client):
    name = f"proef-{next(_project_numbers)}"
    admin_client.post("/api/v1/projects", json={"name": name}).raise_for_status()
    return Site(server, admin_client, name)


@pytest.fixture
def expected_errors():
    """A test adds a part of each console error that it means to cause, such as "status of 400"."""
    return []


@pytest.fixture
def open_page(server, browser, admin_cookies, expected_errors):
    """`open_page("bram")` is a page in a browser of that person's own; `open_page(None)` is not signed in.

    The test fails on any error in the console of these pages, and of further tabs: `page.context.new_page()`.
    """
    contexts, errors = [], []

    def open_(user=ADMIN, **options):
        defaults = {"base_url": server.url, "locale": "en-GB", "viewport": {"width": 1280, "height": 720}}
        contexts.append(context := browser.new_context(**defaults | options))
        context.set_default_timeout(_PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if user:
            context.add_cookies(admin_cookies if user == ADMIN else session_cookies(server, user))
        return context.new_page()

    yield open_
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(part in error for part in expected_errors)] == []


@pytest.fixture
def page(open_page):
    """Signed in as the admin of `site`, in English."""
    return open_page()
