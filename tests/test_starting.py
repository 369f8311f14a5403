"""`pbem new` with its flags, and with its questions at a real terminal."""

import os
import re
import select
import shlex
import subprocess
import sys
import tomllib

import pytest

from tests.support.driving import ROOT, done, pbem
from tests.support.linking import Door, tokens_of
from tests.support.post import text_of
from tests.support.servers import AUTHORITY, HOST, PASSWORD, Smtp

TWO = ("--player=ann", "--player=bob")
HOOK = "json://127.0.0.1:1/hush-hush"
at_a_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")


def settings_of(game):
    return tomllib.loads((game.path / "game.toml").read_text("utf-8"))


def typed(game, dialogue, *flags):
    """Gives each answer once its question is on the screen. Returns the status and the screen."""
    ours, theirs = os.openpty()
    home = str(game.path.with_name("home"))
    env = os.environ | {"HOME": home, "XDG_CONFIG_HOME": home}
    # By opening its terminal, the leader of a new session comes to be controlled by it.
    words = [sys.executable, "-m", "pbem", "new", str(game.path), *flags]
    line = f"exec {shlex.join(words)} <>{os.ttyname(theirs)} >&0 2>&0"
    screen, seen = b"", 0
    with subprocess.Popen(["sh", "-c", line], env=env, start_new_session=True, cwd=ROOT) as process:
        try:
            for question, answer in dialogue:
                while question.encode() not in screen[seen:] or not screen.endswith(b": "):
                    assert select.select([ours], [], [], 60)[0], screen.decode()
                    screen += os.read(ours, 9999)
                seen = len(screen)
                os.write(ours, answer.encode() + (b"" if answer in ("\x03", "\x04") else b"\n"))
            while process.poll() is None or select.select([ours], [], [], 0)[0]:
                if select.select([ours], [], [], 0.05)[0]:
                    screen += os.read(ours, 9999)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    return process.returncode, screen.decode()


@at_a_terminal
def test_every_question_is_asked_again_until_its_answer_will_do(game):
    dialogue = [
        ("Player 1", ""),
        ("needs an answer", "ann"),
        ("Player 2", "Ann"),
        ("Two players are called", "bob:elvs"),
        ('Did you mean "elves"', "bob:elves"),
        ("Player 3", "bot rex"),
        ("Player 4", ""),
        ("language of the reports, en or zh-Hant [en]", "klingon"),
        ("klingon", ""),
        ("as in bob=zh-Hant", "zh-Hant"),
        ("a name and a language", "rex=zh-Hant"),
        ('"rex"', "Bob = zh-TW,"),
        ("Pace", "3 fortnights"),
        ("not a length of time", "mondya"),
        ('"monday"', "Every Mon and Thu"),
        ("time of day", "25:00"),
        ("not a time of day", ""),
        ("time zone", "Atlantis"),
        ("no time zone", "Taipei"),
        ("note", 'No "quitting" \\ please'),
        ("Doors", "chat"),
        ("cannot come by chat", "pigeon"),
        ("is no door", "mail, links & Discord"),
        ("ann's address", "ann"),
        ("not one mail address", "ann@example.org"),
        ("bob's address", "ANN@example.org"),
        ("other's secrets", ""),
        ("own address", "war@example.org"),
        ("Your address", "mod@example.org"),
        ("SMTP", "a b"),
        ("not a server", "127.0.0.1:587"),
        ("IMAP", "127.0.0.1"),
        ("login [war@example.org]", ""),
        ("password", "sésame"),
        ("outside ASCII", PASSWORD),
        ("links begin", "war"),
        ("not an address", "http://127.0.0.1:1"),
        ("webhook", "hush-hush"),
        ("Apprise knows", HOOK),
    ]
    status, screen = typed(game, dialogue)
    assert status == 0, screen
    settings = settings_of(game)
    files = [settings["mail"].pop("password_file"), settings.pop("chat")["url_file"]]
    assert settings == {
        "name": "war",
        "send_to": "war@example.org",
        "note": 'No "quitting" \\ please',
        "talk": "private",
        "language": "en",
        "players": {
            "ann": {"email": "ann@example.org"},
            "bob": {"email": "", "language": "zh-Hant"},
        },
        "deadline": {"weekdays": ["mon", "thu"], "time": "18:00", "zone": "Taipei"},
        "mail": {
            "moderator": "mod@example.org",
            "user": "war@example.org",
            "imap": {"host": HOST},
            "smtp": {"host": HOST, "port": 587},
        },
        "web": {"url": "http://127.0.0.1:1"},
    }
    for file, secret in zip(map(game.path.joinpath, files), (PASSWORD, HOOK), strict=True):
        assert (file.read_text(), file.stat().st_mode & 0o777) == (secret + "\n", 0o600)
    everything = screen.encode() + b"".join(game.snapshot().values())
    assert not any(word.encode() in everything for word in ("sesame", "sésame", "hush-hush"))
    assert game.status()["players"]["rex"]["orders"] == "bot"
    assert tokens_of(game)["bob"] in screen
    assert tokens_of(game)["ann"] not in screen


@at_a_terminal
@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_keeps_nothing_and_flags_are_not_asked_again(game, key):
    flags = ["--every=36 hours", "--zone=UTC", "--note=Hi", "--send-to=w@x.org", "--smtp=127.0.0.1"]
    flags += ["--email=ann=a@x.org", "--moderator=m@x.org", "--imap=127.0.0.1", "--mail-user=w"]
    flags += ["--language=en"]
    dialogue = [("Player 1", "ann"), ("Player 2", "bot rex"), ("Player 3", "")]
    dialogue += [("Doors, one or more [mail]", "mail chat"), ("password", "x"), ("webhook", key)]
    status, screen = typed(game, dialogue, *flags)
    assert (status, "nothing was kept" in screen, "Traceback" in screen) == (1, True, False)
    assert not any(game.path.parent.iterdir())


@at_a_terminal
def test_the_games_language_is_asked_though_a_players_is_given(game):
    dialogue = [("Player 1", "ann"), ("Player 2", "bob"), ("Player 3", ""), ("language", "zh-hant")]
    dialogue += [("Pace", ""), ("note", ""), ("Doors", ""), ("send orders to", "")]
    status, screen = typed(game, dialogue, "--language=bob=en")
    assert status == 0, screen
    assert [game.view(name)["language"] for name in ("ann", "bob")] == ["zh-Hant", "en"]


@pytest.mark.parametrize("flag", ["--bot-level", "--ask"])
def test_a_word_that_is_no_choice_is_refused_plainly(game, flag):
    result = pbem("new", game.path, *TWO, flag, "hard")
    assert (result.status, "'hard' is not one of" in result.err) == (2, True), result.err
    assert "Value error" not in result.err


@pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")
def test_the_step_that_new_names_mails_the_invitations(game, now, no_pictures, monkeypatch):
    monkeypatch.chdir(game.path.parent)
    AUTHORITY.cert_pem.write_to_path("ca.pem")
    game.path.with_name("secret").write_text(PASSWORD)
    smtp = Smtp().start()
    try:
        flags = f"""--email ann=ann@example.org --email Bob=bob@example.org --note 'Fight well'
            --every '3 days' --time 6pm --zone London --send-to war@example.org --ca-file ca.pem
            --smtp starttls://{HOST}:{smtp.port} --password-file secret"""
        *_, cron, last = done("new", "war", *TWO, *shlex.split(flags)).splitlines()
        assert cron.startswith(f"*/10 * * * * {sys.executable} -m pbem tick {game.path} ")
        done(*shlex.split(last.partition(": pbem ")[2]))
    finally:
        smtp.stop()
    mails = dict(smtp.taken())
    assert set(mails) == {"ann@example.org", "bob@example.org"}
    assert "> Fight well" in text_of(mails["bob@example.org"])
    for shown in ("Thursday 6 March 2025, 18:00", "war@example.org"):
        assert shown in game.report("ann")


def test_with_links_alone_each_invitation_is_ready_to_paste(game, now):
    flags = ["--url=http://127.0.0.1:1", "--note", "n" * 1000, "--every=week", "--zone=UTC"]
    said = done("new", game.path, *TWO, "--bot=rex", *flags)
    door = Door(game)
    for name, rival in (("ann", "bob"), ("bob", "ann")):
        invitation = said.split(f"----- For {name} alone -----")[1].split("-----")[0]
        assert f"\nhttp://127.0.0.1:1/{door.tokens[name]}\n" in invitation
        assert door.tokens[rival] not in invitation
        assert "Monday 10 March 2025" in invitation
        assert len(invitation) < 2000
    assert f"Next: pbem serve {game.path}" in said
    assert ("For rex" in said, "crontab" in said) == (False, False)


def test_the_examples_in_game_toml_can_be_switched_on(game):
    done("new", game.path, *TWO, "--send-to=war@example.org")
    file = game.path / "game.toml"
    file.write_text(re.sub(r"(?m)^# (?=[a-z\[])", "", file.read_text()))
    assert settings_of(game).keys() >= {"deadline", "mail", "web", "chat"}
    assert game.status()["next_turn"] == 1


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--email ann@example.org", "--email: This does not say whose"),
        ("--email anne=a@example.org", 'Did you mean "ann"'),
        ("--email ann=a@x.org --email bob=A@x.org", "other's secrets"),
        ("--every week", "Give --zone"),
        ("--every soon --zone UTC", "--every: "),
        ("--weekdays mon --zone UTC", "Give --time too"),
        ("--smtp 127.0.0.1", "--send-to: Mail needs an address"),
        ("--smtp 127.0.0.1:99999", "--smtp: This is not a server"),
        ("--smtp plain://mail.invalid --send-to w@x.org", "unprotected"),
        ("--imap 127.0.0.1 --send-to w@x.org", "--password-file"),
        ("--password-file hush-hush", "--password-file: There is no such file"),
        ("--password-env hush-hush", "no such variable"),
        (f"--chat-file {HOOK}", "--chat-file: There is no such file"),
        (f"--chat-command {HOOK}", "--chat-command: "),
        ("--url war", "--url: "),
        (f"--note {'n' * 1001}", "--note: "),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_flag_is_named_and_leaves_nothing(game, flags, told):
    result = pbem("new", game.path, *TWO, *flags.split())
    assert (result.status, told in result.err, "hush" in result.err) == (1, True, False), result.err
    assert not any(game.path.parent.iterdir())
