"""The commands and examples in the docs work as they are printed."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from pbem.cli import COMMANDS
from pbem.orders.model import Orders
from pbem.pack.loader import STANDARD, load_pack
from pbem.reading.document import parse_document
from pbem.reading.tables import convert
from tests.support.driving import ROOT, Game, done
from tests.support.post import mail, orders

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/packs.md", "docs/starting.md"])
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"(?m)^\$ pbem (.*)", "".join(blocks(page, "console")))
    assert commands
    for command in commands:
        assert done(*shlex.split(command, comments=True))


@pytest.mark.parametrize(
    "page", ["README.md", "docs/player.md", "docs/zh-Hant/player.md", "docs/orders.md"]
)
def test_the_example_orders_read(page):
    pack = load_pack(STANDARD)
    areas = [*pack.tile_of, *(code for faction in pack.factions.values() for code in faction.home)]
    lexicon = {**pack.lexicon, "area": areas, "player": ["ann", "bob", "cat"]}
    assert blocks(page, "toml")
    for block in blocks(page, "toml"):
        document = parse_document(block.encode(), page)
        convert(Orders, {"turn": 1, "card": 1} | document.data, document.locate, lexicon)


def test_the_players_commands_run(road, monkeypatch):
    monkeypatch.chdir(road.file("ann", ""))
    text = "".join(blocks("docs/player.md", "console") + blocks("docs/checking.md", "console"))
    commands = re.findall(r"(?m)^\$ pbem (.*)\n((?:[^$].*\n)*)", text)
    assert len(commands) == 3
    for command, printed in commands:
        assert printed in done(*shlex.split(command, comments=True))


@pytest.mark.parametrize(
    "page", ["reports", "mishaps", "mail", "audit", "bots", "moderator", "chat", "commands"]
)
def test_the_commands_for_a_game_under_way_run(page, tmp_path, monkeypatch, no_pictures):
    monkeypatch.chdir(tmp_path)
    game = Game(tmp_path / ("finished-war" if page == "audit" else "winter-war"))
    game.start(
        next_turn=24 if page == "audit" else 1, areas={"HA": {"stronghold": "intact"}}
    ).play()
    examples = blocks(f"docs/{page}.md", "toml")
    if page == "mail":
        offline, online = examples
        (game.path / "game.toml").write_text(online, "utf-8")
        assert game.status()["ready"] is False
        (game.path / "game.toml").write_text(f"{offline}[deadline]\nevery = 'week'\nzone = 'UTC'")
        Path("reply.eml").write_bytes(mail(orders(game, "ann")))
    Path("patch.toml").write_text("".join(examples), "utf-8")
    shutil.copy(next(game.path.glob("turns/*/orders/ann.toml")), "my-orders.toml")
    for name in ("my-report.json", "report.json"):
        shutil.copy(game.file("ann", "report.json"), name)
    commands = re.findall(r"(?m)^\$ pbem (.*)", "".join(blocks(f"docs/{page}.md", "console")))
    assert commands
    for command in commands:
        assert done(*shlex.split(re.sub(r"--games \d+", "--games 1", command), comments=True))


def test_every_command_is_listed():
    guide = (ROOT / "docs/commands.md").read_text("utf-8")
    commands = [command for group in COMMANDS.values() for command in group]
    assert [command for command in commands if f"`pbem {command}" not in guide] == []


def test_the_example_position_starts_a_game(game, tmp_path):
    (block,), (_, pieces) = blocks("docs/files.md", "toml"), blocks("docs/starting.md", "toml")
    seats = '[players]\nann.faction = "humans"\nbob.faction = "orcs"\n'
    (tmp_path / "pieces.toml").write_text(seats + pieces, "utf-8")
    done("new", tmp_path / "table", "--scenario", tmp_path / "pieces.toml")
    (tmp_path / "scenario.toml").write_text(block, "utf-8")
    done("new", game.path, "--scenario", tmp_path / "scenario.toml")
    assert game.view("moderator")["heroes"].keys() == tomllib.loads(block)["heroes"].keys()


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    def is_dead(link):
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        return not target.exists() or (anchor and anchor not in anchors(target))

    links = re.findall(r"\]\(([^):]+)\)", page.read_text("utf-8"))
    assert list(filter(is_dead, links)) == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [page for page in pages if f"]({page})" not in readme] == []
