import re
from html import unescape

import pytest


@pytest.fixture
def read():
    """Fetches one of a seat's pages and returns the text of its main part."""

    def read(seat, path, status=200):
        browser = seat.browser()
        response = browser.get(browser.home + path)
        assert response.status_code == status, path
        main = response.content.decode().partition("<main")[2].partition("</main>")[0]
        return " ".join(unescape(re.sub("<[^>]*>", "", f"<{main}")).split())

    return read


@pytest.fixture
def post():
    """Sends a form from one of a seat's pages."""

    def post(seat, path, **fields):
        browser = seat.browser()
        return browser.post(browser.home + path, fields)

    return post
