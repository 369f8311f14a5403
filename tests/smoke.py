"""Plays a season in Firefox and in WebKitGTK, behind Caddy on loopback: `python -m tests.smoke`.

It needs Debian's firefox-esr, webkit2gtk-driver, xvfb and caddy, and geckodriver on the PATH.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.building import realm
from tests.support.driving import ROOT, Game
from tests.support.linking import eventually, serving, tokens_of

MIDDLE_OF = """
const [selector, words] = arguments;
const found = [...document.querySelectorAll(selector)]
  .find((element) => element.textContent.includes(words) && !element.disabled);
found?.scrollIntoView({ block: "center", inline: "center" });
const box = found?.getBoundingClientRect();
return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
"""


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is missing. {__doc__.splitlines()[-1]}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    return options, webdriver.Firefox, webdriver.FirefoxService(program("geckodriver"))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTKOptions(), webdriver.WebKitGTK, service


@contextmanager
def caddy(root, upstream):
    """With the manual's own Caddyfile, but for its name and its certificate."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (recipe,) = re.findall(r"(?s)```caddyfile\n(.*?)```", (ROOT / "docs/links.md").read_text())
    local = "{\n\tadmin off\n\tskip_install_trust\n\tauto_https disable_redirects\n"
    site = f"localhost:{port} {{\n\tbind 127.0.0.1\n\ttls internal"
    recipe = recipe.replace("{\n", local, 1).replace("war.example.org {", site)
    (root / "Caddyfile").write_text(recipe.replace("127.0.0.1:8000", upstream))
    home = os.environ | {"XDG_DATA_HOME": str(root), "XDG_CONFIG_HOME": str(root)}
    with (
        (root / "caddy.log").open("w") as log,
        subprocess.Popen([program("caddy"), "run"], cwd=root, env=home, stderr=log) as proxy,
    ):
        try:
            eventually(lambda: "obtained successfully" in (root / "caddy.log").read_text())
            yield f"https://localhost:{port}"
        finally:
            proxy.terminate()


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 20, ignored_exceptions=[WebDriverException])

    def reads(self, selector, words=""):
        """Scrolls to the first such element, and gives its middle."""
        return self.wait.until(lambda d: d.execute_script(MIDDLE_OF, selector, words), selector)

    def presses(self, selector, words=""):
        """With the pointer, since neither driver will click a part of an SVG by name."""
        hand = ActionBuilder(self.driver)
        hand.pointer_action.move_to_location(*self.reads(selector, words)).click()
        hand.perform()

    def attacks(self):
        self.presses("#builder button", "Conquer")
        self.presses('#builder .picker [data-key="1B"]')
        self.presses("#builder button", "Everyone")
        self.reads("#builder .file", 'to = "1B"')


def play_a_season(root, browser):
    game = realm(Game(root / "war"))
    game.send("bob")
    options, start, service = browser()
    options.accept_insecure_certs = True  # Caddy's own authority has signed it
    with start(options=options, service=service) as driver:
        driver.set_window_size(500, 900)
        ann, token = Player(driver), tokens_of(game)["ann"]
        driver.get(game.file("ann", "report.html").as_uri())
        ann.attacks()
        with serving(game) as server, caddy(root, server.url.removeprefix("http://")) as url:
            driver.get(f"{url}/{token}")
            ann.attacks()
            ann.reads("#builder .steps", "%")
            driver.refresh()
            ann.reads("#builder .file", 'to = "1B"')
            ann.reads("#builder .steps", "%")
            ann.presses("#builder .main", "Send")
            ann.reads("#desk h2", "Turn 2,")
            ann.presses("#desk a", "Earlier turns")
            ann.reads("#turns", "year 1")
            server.terminate()
            server.wait()
            driver.execute_script("location.reload()")  # Caddy now has an error that it might log
            ann.wait.until(lambda _: not driver.find_elements("id", "turns"))
        name = f"{driver.name} {driver.capabilities['browserVersion']}"
    assert token not in (root / "caddy.log").read_text() + server.said
    assert game.view()["players"]["ann"]["played"] == ["conquer"]
    assert game.verdict()["verdict"] == "verified"
    return name


if __name__ == "__main__":
    for each in (firefox, webkit):
        with tempfile.TemporaryDirectory() as scratch:
            print("Played a season in", play_a_season(Path(scratch), each))
