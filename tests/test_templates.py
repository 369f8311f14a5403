"""Templates take their wording from the catalogue, and a translation stays text."""

import re
from gettext import NullTranslations
from html import unescape
from unittest.mock import patch

from pbem.text import history_site, languages, page
from pbem.text.catalogue import ENGLISH
from tests.support.driving import ROOT

MARKUP = "<i>it's*"


class Unruly(NullTranslations):
    def gettext(self, message):
        return message + MARKUP

    def pgettext(self, context, message):
        return message + MARKUP


def unruly_files(game):
    """The game was set up in English, so a careless cache would have that to serve."""
    unruly = ENGLISH._replace(tag="xx", translations=Unruly())
    with patch.object(languages, "_language", return_value=unruly):
        game.play()
    names = ("report.html", "report.md", "map.svg")
    return {name: game.file("ann", name).read_text("utf-8") for name in names}


def test_every_phrase_that_a_template_names_exists():
    """Some are shown so seldom that no other test would meet a misspelling."""
    source = "".join(file.read_text("utf-8") for file in (ROOT / "templates").rglob("*.j2"))
    modules = {"page": page, "history": history_site}
    named = re.findall(r'(?<!["/\w])(page|history)\.(\w+)', source)
    assert named
    assert [name for module, name in named if not hasattr(modules[module], name)] == []


def test_markup_in_a_translation_stays_text(road):
    files = unruly_files(road)
    assert '<html lang="xx">' in files["report.html"]
    assert "Keep <code>report.json</code>." in files["report.html"]
    assert "that you were sent.&lt;i&gt;it&#39;s*" in files["report.html"]
    assert "<i>" not in files["report.html"] + files["map.svg"]
    assert "Keep `report.json`." in files["report.md"]
    assert r"that you were sent.\<i\>it's\*" in files["report.md"]
    assert "<i>" not in files["report.md"]


def test_a_quote_mark_in_a_heading_does_not_end_its_css_string(road):
    styles = re.findall('<table style="(.*?)">', unruly_files(road)["report.html"])
    assert styles
    for style in styles:
        assert re.fullmatch(r"(--h\d+:'(\d|[^']+<i>it\\000027 s\*)';?)+", unescape(style))
