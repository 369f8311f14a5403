"""Order files as people really send them."""

import json
import re
import textwrap
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.engine.views import view_of
from pbem.forecast.known_from_view import KnownFromView
from pbem.orders.reader import parse_orders, read_orders
from pbem.orders.replies.reply import as_file
from pbem.reading.problems import Refusal
from pbem.reports.rendering import order_form
from pbem.text.problems import worded
from pbem.view.view import read_view
from tests.fuzz import read_mangled
from tests.support.driving import done, pbem
from tests.support.sweeps import sampled
from tests.support.whole_games import whole_game

TEXT = "Tr\u00e8s bien \u2013 she said \u201cgo\u201d, didn\u2019t she? #1"
CLEAN = f'''# My orders for the spring, in which at long last we shall take the marsh
turn = 1
player = "ann"
card = "mobilize"

[[march]]
to = "1A"
from.HA = {{ footman = 2, knight = 1 }}
retreat_to = ["HA"]
parley = 2

[[march]]
fallback = true
to = "1B"
from.HA = "all"

[rally-support]
take.1A = "influence"

[standing]
lose_first = ["footman", "siege-tower"]

[[message]]
to = ["bob"]
text = "{TEXT}"
'''


def swap(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def quoted(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


def wrapped(text, width=72):
    lines = (
        textwrap.wrap(line, width, break_on_hyphens=False) or [""] for line in text.split("\n")
    )
    return "\n".join(part for line in lines for part in line)


def curly(text):
    return re.sub(r'"([^"\n]*)"', "\u201c\\1\u201d", text)


def full_width(text):
    head, message = text.split("text = ")
    return head.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}) + "text = " + message


# Each with a part of what the player is told, or nothing if it needs no repair.
FORMS = {
    "a byte-order mark": ("\ufeff" + CLEAN, ""),
    "one in mid-file": (swap("[standing]", "\ufeff[standing]"), "Invisible"),
    "UTF-16": (CLEAN.encode("utf-16"), "UTF-16"),
    "UTF-16, big-endian": (("\ufeff" + CLEAN).encode("utf-16-be"), "UTF-16"),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), "UTF-16"),
    "Windows-1252": (CLEAN.encode("cp1252"), "Windows-1252"),
    "Windows line ends": (swap("\n", "\r\n"), ""),
    "old Mac line ends": (swap("\n", "\r"), ""),
    "doubled line ends": (swap("\n", "\r\r\n"), ""),
    "Unicode line ends": (swap("\n", "\u2028"), ""),
    "curly quotes": (curly(CLEAN), "Curly"),
    "one curly quote": (swap('"mobilize"', '"mobilize\u201d'), "Curly"),
    "single curly quotes": (swap('"1A"', "\u20181A\u2019"), "Curly"),
    "German quotes": (swap('"1A"', "\u201e1A\u201c"), "Curly"),
    "curly triple quotes": (
        swap(f'"{TEXT}"', f"\u201c\u201d\u201d\n{TEXT}\n\u201c\u201d\u201d"),
        "Curly",
    ),
    "no-break spaces": (swap(" = ", "\u00a0=\u00a0"), "spaces"),
    "zero-width spaces": (swap("turn", "tu\u200brn"), "Invisible"),
    "one within a name": (swap('"mobilize"', '"mobi\u200blize"'), ""),
    "full-width letters": (full_width(CLEAN), "Full-width"),
    "quoting": (quoted(CLEAN), "> marks"),
    "double quoting": (quoted(CLEAN, ">> "), "> marks"),
    "a quoted reply, edited": (quoted(CLEAN).replace("> card", "card"), "> marks"),
    "a code fence": (f"```toml\n{CLEAN}```\n", "code fence"),
    "a greeting": (f"Hi Mo,\n\nHere they are (sorry, late).\n{CLEAN}", "Not read"),
    "a signature": (f"{CLEAN}\nFrom Ann\n-- \nhttps://example.org/?a=1\n", "Not read"),
    "a wrapped first comment": (swap("take the marsh", "take the\nmarsh"), 'Not read: "marsh"'),
    "colons": (swap("card =", "Card:", 'to = "1A"', "To: 1a", "parley =", "parley :"), "colon"),
    "colons in a table": (swap("footman = 2, knight =", "footman: 2, knight:"), "colon"),
    "a list with no brackets": (
        swap('["footman", "siege-tower"]', "footman, siege tower"),
        "as a list",
    ),
    "a quoted one": (swap('["footman", "siege-tower"]', '"footman", "siege-tower"'), "as a list"),
    "counts in words": (swap("{ footman = 2, knight = 1 }", "2 footmen and 1 knight"), "without"),
    "counts with commas": (
        swap(" = { footman = 2, knight = 1 }", ": 2 Footmen, 1 knight"),
        "colon",
    ),
    "counts in quotes": (swap("{ footman = 2, knight = 1 }", '"2 footmen, 1 knight"'), ""),
    "single brackets twice": (swap("[[march]]", "[march]", '"1A"', "1A"), "without"),
    "TOML 1.1": (
        swap(
            "{ footman = 2,",
            "{\n footman = 2, # them\n",
            "1 }",
            "1,\n}",
            '"mobilize"',
            '"\\x6dobilize"',
        ),
        "",
    ),
    "the headers of a mail": (
        f"From: Ann\nTo: Mo\nDate: 3 March 2025\nSubject: conquer\n\n{CLEAN}",
        "Not read",
    ),
    "a wrapped table": (swap("2, knight", "2,\nknight"), ""),
    "a wrapped message": (swap("she said", "she\nsaid"), "joined up"),
    "a comma too many": (swap("knight = 1 }", "knight = 1, }"), ""),
    "an unquoted word": (swap('"mobilize"', "mobilize", '"1A"\nfrom', "1A\nfrom"), "without quote"),
    "unquoted words in a list": (
        swap('["footman", "siege-tower"]', "[footman, siege tower]"),
        "without",
    ),
    "keys with spaces": (
        swap("lose_first", "lose first", "rally-support", "Rally Support"),
        "without",
    ),
    "capitals": (
        swap("turn", "Turn", "mobilize", "MOBILIZE", "[march]", "[March]", "1A", "1a"),
        "",
    ),
    "a capital True": (swap("true", "True"), "without quote"),
    "hyphens and underscores": (swap("retreat_to", "retreat-to", "siege-tower", "Siege_Tower"), ""),
    "plurals": (swap("footman", "footmen", "knight", "knights", "[march]", "[marches]"), ""),
    "quoted numbers": (swap("turn = 1", 'turn = "1"', "footman = 2", 'footman = "2"'), ""),
    "a leading zero": (swap("turn = 1", "turn = 01"), "without quote"),
    "the card's number": (swap('"mobilize"', "2"), ""),
    "one value for a list": (
        swap('["HA"]', '"HA"', '["bob"]', '"bob"', "[[message]]", "[message]"),
        "",
    ),
    "a phone's capitals": (swap("[[march]]\nfallback", "[[March]]\nfallback"), ""),
    "a fence on the same line": (f"```{CLEAN.rstrip()}```", "code fence"),
    "a title": (
        f"Turn 1 orders\n[EXTERNAL] Take care\n[10:32] Ann: hi =)\n{CLEAN}",
        "Not read",
    ),
    "a mailer's trimmings": (
        f"{CLEAN}\nGame on!\nThanks =)\n[image: logo]\nTo: Mo\n",
        "Not read",
    ),
    "a comment that ends in a key": (
        swap("take the marsh", "take care\nto wait."),
        "Not read",
    ),
    "a message that wraps at #": (swap(" #1", "\n#1"), "joined up"),
    "the form's star": (swap('"mobilize"', '"mobilize*"'), ""),
    "all at once": (f"Dear Mo\n{quoted(wrapped(curly(CLEAN), 40))}\nAnn".encode("utf-16"), "Curly"),
}


@pytest.fixture
def view(road):
    return read_view(road.file("ann", "report.json").read_bytes(), "report.json")


def read(typed, view):
    document = parse_orders(typed if isinstance(typed, bytes) else typed.encode(), "ann.toml")
    return read_orders(document, view), " ".join(map(worded, document.repairs))


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_as_the_clean_file_and_says_what_was_repaired(form, view):
    typed, told = FORMS[form]
    orders, repairs = read(typed, view)
    assert orders == read(CLEAN, view)[0]
    assert orders.message[0].text == TEXT
    assert told in repairs if told else not repairs


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"She said "go" twice"', 'She said "go" twice'),
        ("\u201cHe said \u201cno\u201d #sorry\u201d", "He said \u201cno\u201d #sorry"),
        (r'"C:\users\ann"', r"C:\users\ann"),
        ('"""\n> You wrote this.\n```\n"""', "> You wrote this.\n```"),
        ('"\uff01\u3000\U0001f468\u200d\U0001f469"', "\uff01\u3000\U0001f468\u200d\U0001f469"),
    ],
)
def test_mending_leaves_a_message_as_it_was_typed(typed, text, view):
    assert read(quoted(swap(f'"{TEXT}"', typed)), view)[0].message[0].text == text


MISTAKES = {
    "a misspelt key": (swap("parley", "parly"), 10, 'Did you mean "parley" or'),
    "a misspelt table": (swap("[standing]", "[standng]"), 20, 'Did you mean "standing"?'),
    "a top-level key below a table": (swap('card = "mobilize"\n', "", "[standing]", '[standing]\ncard = 2'), 20, "Move it to the top"),
    "a heading left commented out": (swap("[standing]", "# [standing]"), 21, "[standing] or [this-season]. Is that line missing"),
    "a second march with no heading": (swap("[[march]]\nfallback", "\nfallback", '\nfrom.HA = "all"', ""), 14, "[[heading]] of its own"),
    "one heading twice": (swap("[rally-support]", "[standing]", 'take.1A = "influence"', ""), 20, "given already"),
    "the end of a wrapped comment": (swap("parley = 2", "# and so we take the\nmarsh"), 11, "not understood"),
    "a last line that names a unit": (CLEAN + "\nKeep the knights back", 27, 'names "knights"'),
    "a last line that names a card": (CLEAN + "\n-- \nAnn\nor maybe Rally Support", 29, 'names "Rally Support"'),
    "a last line like a key": (CLEAN + "\nparly: 1", 27, 'names "parly"'),
    "a last line in Chinese": (CLEAN + "\n再從HA派兵", 27, 'names "HA"'),
    "a remark after a message": (swap(f'"{TEXT}"', '"Truce?" // a "trick"'), 25, "do not pair up"),
    "an open message above a note": (swap(f'"{TEXT}"', '"Peace?\n\n# hit his "capital"'), 25, "do not pair up"),
    "a long message above a note": (swap(f'"{TEXT}"', '"""Peace?"\n# hit him\n"""'), 25, "swallowed # hit him"),
    "a long message above a misspelt heading": (swap(f'"{TEXT}"', '"""Hi\n[Marches]\n"""'), 25, "swallowed [Marches]"),
    "true for a count": (swap("footman = 2", "footman = true"), 8, "should be a number, but it is true"),
    "half a unit": (swap("footman = 2", "footman = 1.5"), 8, "should be a number"),
    "one unit in two spellings": (swap("knight = 1", "footmen = 1"), 8, "twice"),
    "one key in two spellings": (swap("parley = 2", 'To = "1B"'), 10, "twice"),
    "a colon on the last line": (CLEAN + "\n\nparley: 2", 28, "It goes under [[march]]"),
    "prose among the orders": (swap("[standing]", "and then\n[standing]"), 20, "Put # before a remark"),
    "an order after a comment": (swap('from.HA = "all"', "# everyone\nfrom HA all"), 16, "not understood"),
    "a condition after a full comment": (swap("parley = 2", "#" * 70 + "\nif odds at least 60"), 11, "not understood"),
    "a bare flag after a comment": (swap("fallback = true", "# else\nfallback"), 14, "not understood"),
    "a last order in plain words": (CLEAN + "\nlose first: knight", 27, "It goes under"),
    "an afterthought": (CLEAN + "\nOh, and send the rest to 1C", 27, "not understood"),
    "a card in the greeting": ("card: conquer\n" + CLEAN, 5, "given already"),
    "a message that swallows a march": (swap(f'"{TEXT}"', '"""Hi"\n[[march]]\nto = "1A"""'), 25, "swallowed [[march]]"),
    "a message with no quotes": (swap(f'"{TEXT}"', "We are #1"), 25, "needs quote marks"),
    "a party in words": (swap('"all"', '"some footmen"'), 15, "{ footman = 2, knight = 1 }"),
    "a space for a dot": (swap("parley = 2", "leave HA = 1"), 10, "leave.HA"),
    "a quote left open": (swap('"1B"', '"1B'), 14, "do not pair up"),
    "a bracket left open": (swap('["HA"]', '["HA"'), 9, "closing ]"),
    "a brace left open": (swap("knight = 1 }", "knight = 1"), 8, "closing }"),
    "two orders on a line": (swap('"1B"\nfrom', '"1B" from'), 14, "own line"),
    "no value": (swap("parley = 2", "parley ="), 10, "Nothing comes after"),
    "a count before its unit": (swap("footman = 2", "2 footmen"), 8, "{ footman = 2 }"),
    "a card that is not held": (CLEAN + '[[tactic]]\ncard = "ambush"', 27, "do not hold"),
    "a long message": (swap(TEXT, "x" * 4001), 25, "the limit is 4,000"),
    "deep brackets": (swap('["HA"]', "[" * 5000), 9, "12 deep"),
    "a deep key": (CLEAN + "a." * 20000 + "a = 1", 26, "12 deep"),
    "a huge number": (swap("parley = 2", "parley = " + "9" * 5000), 10, "should be a number"),
    "a huge hexadecimal": (swap("parley = 2", "parley = 0x" + "f" * 5000), 10, "should be a number"),
    "too many marches": (CLEAN + '[[march]]\nto = "1A"\n' * 70, 6, "60 at most"),
}  # fmt: skip


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_one_problem_with_its_line_and_its_cause(mistake, view):
    typed, line, told = MISTAKES[mistake]
    with pytest.raises(Refusal) as refused:
        read(typed, view)
    (problem,) = refused.value.problems
    assert problem.line == line
    assert told in worded(problem)


@pytest.mark.parametrize(
    ("raw", "told"),
    [
        (b"PK\x03\x04" + bytes(50), "a Word document"),
        (rb"{\rtf1\ansi turn = 1}", "rich text"),
        (b"<html><body>turn = 1", "a web page"),
        (CLEAN.encode("utf-16")[:-1], "is damaged"),
        (b"", "no orders"),
        (b"#" * 100_001, "100,000 bytes"),
    ],
    ids=range(6),
)
def test_a_file_that_is_not_orders_is_named_for_what_it_is(raw, told, view):
    with pytest.raises(Refusal) as refused:
        read(raw, view)
    assert told in worded(refused.value.problems[0])


def test_keys_that_differ_by_a_capital_are_one_table(view):
    orders, _ = read(swap("parley = 2", "From.EA = 'all'\nif.odds_at_least = 60%"), view)
    assert list(orders.march[0].from_) == ["HA", "EA"]
    assert orders.march[0].if_.odds_at_least == 60


def test_every_kind_of_problem_is_listed_at_once(view):
    typed = swap(
        "turn = 1", "turn = 2", '["HA"]', '["HA"', '"1B"', '"9Z"', "lose_first", "loose_first"
    )
    with pytest.raises(Refusal) as refused:
        read(curly(typed) + '[[tactic]]\ncard = "ambush"', view)
    assert [problem.line for problem in refused.value.problems] == [2, 9, 14, 21, 27]


def test_it_never_guesses_between_two_names(game):
    units = {
        name: {"side": "neutral", "shape": "circle", "health": 1, "initiative": 1, "pieces": 1}
        for name in ("ax", "axe")
    }
    game.start(pack={"units": units})
    file = game.write("ann.toml", 'turn = 1\ncard = 8\nstanding.lose_first = "axes"')
    assert 'could mean "ax" or "axe"' in pbem("check", file, "--game", game.path).err


@pytest.mark.parametrize("name", ["ann.TOML", "ann.toml.txt", "Ann.txt"])
def test_the_file_is_found_and_the_report_tells_of_repairs(road, name):
    road.write(name, "turn = 1\ncard = harvest")
    road.send("bob")
    done("run", road.path)
    assert "line 2: A word without quote marks" in road.report("ann")
    assert "quote marks" not in road.report("bob")


def test_the_moderators_files_get_the_same_reader(game, tmp_path):
    game.start()
    scenario = tmp_path / "war-scenario.toml"
    scenario.write_bytes(curly(scenario.read_text("utf-8")).encode("utf-16"))
    made = pbem("new", tmp_path / "copy", "--scenario", scenario)
    assert made.status == 0
    assert f"{scenario}: The file was read as UTF-16, not UTF-8.\n" in made.err
    assert made.err.count("Curly quote marks") == 1
    (game.path / "game.toml").write_text(
        "Name = \u201cwar\u201d\nsendto = mo@example.org", "cp1252"
    )
    assert json.loads(done("status", game.path, "--json"))["game"] == "war"
    (game.path / "game.toml").write_text('name = "war"\n[players.ann]\nsend_to = "mo"', "utf-8")
    assert "game.toml, line 3 (players.ann.send_to)" in pbem("status", game.path).err


@cache
def forms():
    views = [view_of(season.before, "ann") for season in whole_game(3, "forms")]
    return [(order_form(view), view) for view in views if view.owes_orders]


def test_the_form_has_short_lines_and_reads_after_wrapping_and_quoting():
    assert max(len(line) for form, _ in forms() for line in form.split("\n")) <= 70
    for form, view in sampled(forms(), 3, "forms", kind=lambda pair: pair[1].season):
        known = KnownFromView(view)
        for text in (form, re.sub(r"(?m)^# (?!----)", "", form)):
            for mangled in (quoted(wrapped(text)), wrapped(quoted(text, "> > > > "))):
                reply = as_file(mangled.encode(), known)
                assert read(reply.raw, view)[0] == read(text, view)[0]


def test_cutting_the_form_at_any_line_is_noticed():
    form, view = forms()[0]
    lines = form.splitlines(keepends=True)
    for kept in range(1, len(lines)):
        with pytest.raises(Refusal, match="form-cut-short"):
            read("Ann: " * (kept % 2) + "".join(lines[:kept]), view)


def test_orders_below_the_end_of_the_form_are_read_and_pointed_out(road):
    form = road.file("ann", "orders.toml").read_text("utf-8")
    file = road.write("ann.toml", form + '[standing]\nautumn = "tactics"\n')
    assert "below the end of the form" in done("check", file, "--game", road.path)
    road.send("bob")
    done("run", road.path)
    assert road.view("ann")["players"]["ann"]["standing"] == {"autumn": "tactics"}


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_any_bytes_are_read_or_refused(raw):
    try:
        document = parse_orders(raw, "ann.toml")
        assert read_orders(document, forms()[0][1]).turn == 1
    except Refusal as refused:
        assert refused.problems  # noqa: PT017


def test_mangled_forms_are_read_or_refused():
    outcomes = {read_mangled(number)[0] for number in sampled(range(200), 3, "mangled")}
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("piece", ["`", "~", " ", ">", '"', "[", "a:"])
def test_a_long_run_of_one_mark_is_no_hang(piece):
    run = piece * (90_000 // len(piece))
    with pytest.raises(Refusal):
        read_orders(parse_orders(f"turn = 1\n[star{run}x\n".encode(), "ann.toml"), forms()[0][1])
