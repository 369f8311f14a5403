"""Headless Chromium. A file of browser tests sets `pytestmark = IN_A_BROWSER`."""

import shutil

import pytest

# The headless shell has the same engine, and none of the browser around it to pay for.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
IN_A_BROWSER = [
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium on the PATH"),
    pytest.mark.xdist_group("browser"),
]


def watched(page):
    """The page, whose `faults` gather its errors and whatever it asks of the network."""
    page.set_default_timeout(20_000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("console", lambda said: _is_fault(said) and page.faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith("http") and page.faults.append(sent.url))
    return page


def _is_fault(said):
    """A page that asks for the orders in force just as the season runs is rightly told of none."""
    has_no_orders = said.location["url"].endswith("/orders.json") and " 404 " in said.text
    return said.type == "error" and not has_no_orders
