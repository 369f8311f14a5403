"""Decoding, the lock, the font, validators and `--help`."""

import re
import stat
from typing import Annotated

import pytest

from pbem.reading.decoding import decode
from pbem.reading.fields import Between, Count, Label, Listed, Many, Prose
from pbem.reading.problems import Misread
from pbem.reading.schemas import validator
from tests.support.driving import Game, done, pbem

FILES = ["a=1", 'turn = 1\ncard = "harvest"\n', "x = [[{},{}],[]] #!!!???---===\n", "#" * 80]
MESSAGES = ["", "Zoë", "\u201cPeace?\u201d", "café \u2013 €5", "¡¿«»", "\u00a0", "\u200b", "😀"]
MESSAGES += ["安", "你好", "我們結盟吧。明年春天一起進攻北方的城市", "Привет", "Ειρήνη"]
ENCODINGS = {
    **dict.fromkeys(["utf-8", "utf-8-sig"], ""),
    **dict.fromkeys(["utf-16", "utf-16-le", "utf-16-be"], "UTF-16"),
    **dict.fromkeys(["utf-32", "utf-32-le", "utf-32-be"], "UTF-32"),
}
# Both an odd and an even length, since only the second could be taken for UTF-16.
TEXTS = [f'{file}\ntext = "{m}"{end}' for file in FILES for m in MESSAGES for end in ("", "\n")]


@pytest.mark.parametrize("code_page", ["cp1252", "cp950"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_read_in_each_of_unicodes_encodings(encoding, code_page):
    for text in [*FILES, *TEXTS]:
        assert decode(text.encode(encoding), code_page) == (text, ENCODINGS[encoding])


@pytest.mark.parametrize(("page", "name"), [("cp1252", "Windows-1252"), ("cp950", "Big5")])
def test_short_files_are_read_in_the_old_code_page(page, name):
    texts = [t for t in TEXTS if not t.isascii() and t.encode(page, "ignore").decode(page) == t]
    assert len(texts) > 20
    for text in texts:
        assert decode(text.encode(page), page) == (text, name)


def test_an_old_editors_padding_is_dropped():
    assert decode(b"turn = 1\r\n\x1a\0\0\0") == ("turn = 1\n", "")


@pytest.mark.parametrize("raw", ["turn = 1".encode("utf-16")[:-1], b"turn = 1 # \x81\x8d"])
def test_a_damaged_file_is_refused(raw):
    with pytest.raises(Misread, match="undecodable"):
        decode(raw)


def test_a_run_yields_to_the_lock_that_the_first_release_takes(road):
    fcntl = pytest.importorskip("fcntl")
    with (road.path / ".lock").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "Another pbem command" in road.run("--allow-missing").err
    (road.path / ".lock").unlink()
    done("run", road.path, "--allow-missing")
    assert stat.S_IMODE((road.path / ".lock").stat().st_mode) == 0o600


def test_the_map_is_lettered_without_a_system_font(tmp_path):
    """resvg would silently draw no text, and so the same picture whatever an area is called."""
    pictures = set()
    for name in ("Ford", "Fort"):
        named = Game(tmp_path / name / "war")
        named.path.parent.mkdir()
        named.start(areas={"1A": {"name": name}})
        done("map", named.path, picture := tmp_path / f"{name}.png")
        pictures.add(picture.read_bytes())
    assert len(pictures) == 2


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        (Annotated[Count, Between(0, 3)], 3, 50),
        (Annotated[Count, Between(-5, 5000)], 999, 1000),
        (Annotated[Label, Prose(3)], "abc", "abcd"),
        (Annotated[Many[Count], Listed(2)], [1, 2], [1, 2, 3]),
        (Annotated[Many[Count], Listed(900)], [1] * 500, [1] * 501),
    ],
    ids=range(5),
)
def test_every_annotation_is_honoured(kind, good, bad):
    assert validator(kind).validate_python(good) == good
    with pytest.raises(ValueError, match="1 validation error"):
        validator(kind).validate_python(bad)


def panels(*command):
    """The first word of each row of the help, by its heading."""
    sections = re.findall(r"(?m)^(\S.*):\n((?: .*\n)+)", done(*command, "--help"))
    return {heading: re.findall(r"(?m)^  (\S+)", rows) for heading, rows in sections}


def test_help_groups_the_commands_by_who_uses_them():
    found = panels()
    assert "Commands" not in found
    assert {"new", "run"} <= set(found["For moderators: running a game"])
    assert found["For moderators: mail and deadlines"] == ["tick", "deadline", "mail"]
    assert {"check", "odds"} <= set(found["For players"])
    assert found["For pack designers"] == ["pack", "reference", "simulate"]


def test_help_shows_no_value_after_a_flag():
    commands = [[name] for heading, names in panels().items() if "For" in heading for name in names]
    commands += [["mail", name] for name in panels("mail")["Commands"]]
    assert len(commands) > 20
    for command in [[], *commands]:
        page = done(*command, "--help")
        assert re.search(r"--help +Show this", page), command
        assert "bool" not in page.lower(), command
    assert re.search(r"--conquer +Conquer", done("odds", "--help"))


def test_help_groups_the_flags_of_a_new_game():
    found = panels("new")
    assert found["Pace"] == ["--every", "--weekdays", "--time", "--zone"]
    assert {"--player", "--years"} <= set(found["Options"])


@pytest.mark.parametrize("command", ["new", "run", "check", "odds", "simulate"])
def test_a_missing_argument_is_named(command):
    result = pbem(command)
    assert (result.status, "Missing" in result.err) == (2, True)


def test_ctrl_c_never_says_that_nothing_has_changed(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr("pbem.orders.schema.order_schema", interrupted)
    assert pbem("schema").status == 130


@pytest.mark.parametrize("words", [[], ["mail"]])
def test_with_no_command_the_help_goes_where_a_pager_gets_it(words):
    result = pbem(*words)
    assert (result.status, result.out) == (2, done(*words, "-h"))


@pytest.mark.parametrize(
    ("typed", "said"), [("six", "'six' is not a whole"), ("2.5", "not a whole"), ("0", "from 1 to")]
)
def test_a_number_that_will_not_do_is_refused_in_words(typed, said):
    result = pbem("odds", "--attacker=footman", "--battles", typed)
    assert (result.status, said in result.err) == (2, True)


def test_a_program_may_give_a_whole_number_with_a_point(road):
    assert "of 10 battles" in done("odds", "--attacker=footman", "--battles=10.0")
    assert done("show", road.path, "--turn=0.0") == done("show", road.path, "--turn=0")
