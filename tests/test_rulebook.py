"""The rules in a report say what docs/rules.md says."""

import re

from pbem.rules.position import Rules
from pbem.text.rule_figures import rules_as_played
from tests.support.driving import ROOT

ENTRY = re.compile(r"^(?:- |\| )\*\*([A-Z]\d+)\*\*(.*(?:\n  .*)*)", re.MULTILINE)
SOURCE_MARK = re.compile(
    r"(?:^|(?<=\. ))(?:C after a parley, P otherwise\.|P, with our names\.|[CPR][.:]) +(.)"
)
FIGURES = {"two": "2", "three": "3", "four": "4", "six": "6", "ten": "10"}


def plain(text):
    """Without the Markdown, and the marks that say where each part comes from."""
    text = " ".join(text.replace("*", "").replace("`", "").split())
    if text.startswith("|"):
        card, effect, bonus = (cell.strip() for cell in text.split("|")[1:4])
        text = f"{card[2:].replace('-', ' ').title()}. {effect} With supremacy: {bonus}"
    text = SOURCE_MARK.sub(lambda found: found[1].upper(), text)
    return re.sub(r" \([CPR]\)|(?<=[( ])[CPR]: ", "", text)


def in_figures(text):
    """The docs spell some numbers that a report takes from a constant."""
    return re.sub(r"\w+", lambda word: FIGURES.get(word[0].lower(), word[0]), text)


def test_the_rulebook_agrees_with_the_docs():
    entries = ENTRY.findall((ROOT / "docs/rules.md").read_text("utf-8"))
    documented = [(rule, in_figures(plain(text))) for rule, text in entries]
    shown = [(rule, in_figures(text)) for rule, text in rules_as_played(Rules()).items()]
    assert shown[-1][0] == "U"  # the docs have a table of units instead
    assert shown[:-1] == documented


def test_a_report_gives_the_goal_of_its_own_game(game):
    game.start(rules={"years": 2, "runes_to_win": 9})
    page = game.file("ann", "report.html").read_text("utf-8")
    assert "holding 9 real runes wins at once" in page
    assert "the winter of year 2 (turn 8)" in page
