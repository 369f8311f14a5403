"""Works the order builder as a player does, attached or served."""

import json
import re
import tomllib

from tests.support.driving import pbem

COMPLETE = "Complete. Send it, and read the receipt."
READY = "Checked, and ready to send."
HEADING = ("game", "turn", "player", "key")


def realm(game, **changes):
    """HA has ann's army and Maren; she also holds 1A, a city, and 2A. 1B has a beastman."""
    areas = {
        "HA": {"units": {"footman": 2, "knight": 1}, "stronghold": "damaged", "rune": "real"},
        "1A": {"owner": "ann", "units": {"bowman": 1}, "city": {"influence": 2}},
        "1B": {"units": {"beastman": 1}},
        "2A": {"hex": [0, 1], "owner": "ann", "units": {"footman": 1}, "yields": {"wood": 2}},
        "2B": {"hex": [-1, 1]},
    }
    heroes = {"maren": {"owner": "ann", "area": "HA"}}
    return game.start(
        **{"players": {"ann": {"influence": 4}}, "areas": areas, "heroes": heroes} | changes
    )


class Builder:
    """With no `url` it opens ann's report from its file. Any earlier draft is forgotten."""

    def __init__(self, page, game, url="", afresh=True):
        self.page, self.game, self.form = page, game, page.locator("#builder")
        page.faults.clear()
        page.goto(url or game.file("ann", "report.html").as_uri())
        if afresh and page.evaluate(
            "() => { const { length } = localStorage; localStorage.clear(); return length }"
        ):
            page.reload()

    def click(self, *steps, within=""):
        """Each step is the start of a label, or "@" and an area on the map. The last is taken."""
        form = self.panel(within) if within else self.form
        for step in steps:
            if step.startswith("@"):
                form.locator(".picker").last.locator(f"[data-key={json.dumps(step[1:])}]").click()
                continue
            named = form.locator("button:not(.status), summary")
            named = named.filter(has_text=re.compile(f"^{re.escape(step)}"))
            named.or_(form.get_by_label(step, exact=True)).locator("visible=true").last.click()
        return self

    def panel(self, title):
        heading = self.page.locator("h3, summary").filter(has_text=re.compile(f"^{title}"))
        return self.form.locator(".sections .panel").filter(has=heading)

    def said(self, selector):
        return self.form.locator(selector).all_text_contents()

    @property
    def text(self):
        return self.form.locator(".file").text_content()

    @property
    def orders(self):
        return {key: item for key, item in tomllib.loads(self.text).items() if key not in HEADING}

    @property
    def status(self):
        """Once a served page has had its answer."""
        return self.form.locator(".status:not(.busy)").text_content()

    @property
    def warnings(self):
        assert self.status
        return self.said(".points .warning")

    def verdict(self):
        file = self.game.path.with_name("clicked.toml")
        file.write_text(self.text, "utf-8")
        report = self.game.file("ann", "report.json")
        return json.loads(pbem("check", file, "--report", report, "--json").out)

    def checked(self):
        """The orders, less their card, once neither the page nor `pbem check` has a doubt."""
        said, orders = self.verdict(), self.orders
        assert self.status in (COMPLETE, READY)
        assert (said["errors"], said["warnings"], said["repairs"]) == ([], [], [])
        assert [fault for fault in self.page.faults if "http" not in str(fault)[:4]] == []
        return {key: item for key, item in orders.items() if key != "card"}
