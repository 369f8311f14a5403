"""Every message can be extracted and filled, and stands in `pbem/text/`."""

import ast
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from string import Formatter

from pbem.text import catalogue
from pbem.text.catalogue import Phrase, Plural, Term
from tests.support.driving import ROOT
from tests.support.messages import read_catalogue

LITERALS = {"say": 1, "counted": 2, "Phrase": 1, "Plural": 2, "Term": 2}
"""By each name that is extracted, how many of its first arguments are read."""


@cache
def modules():
    """All but the one that defines those names, each with its syntax tree."""
    paths = sorted((ROOT / "pbem").rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return [
        (import_module(name.removesuffix(".__init__")), ast.parse(path.read_text("utf-8")))
        for name, path in zip(names, paths, strict=True)
        if name != catalogue.__name__
    ]


def meaning(node, module):
    """What `name` or `name.name` stands for at the top of the module."""
    if isinstance(node, ast.Attribute):
        with suppress(RuntimeError):  # Flask's `request` means nothing outside a request
            return getattr(meaning(node.value, module), node.attr, None)
    return getattr(module, node.id, None) if isinstance(node, ast.Name) else None


def keyword_of(value):
    return next((name for name in LITERALS if value is getattr(catalogue, name)), None)


@cache
def calls():
    """Each call: where it stands, what it calls, and the top-level statement around it."""
    return [
        (f"{module.__name__}:{node.lineno}", node, meaning(node.func, module), statement)
        for module, tree in modules()
        for statement in tree.body
        for node in ast.walk(statement)
        if isinstance(node, ast.Call)
    ]


def slots(*messages):
    """A slot is a name, perhaps with "," for thousands. With a capital, it takes the same value."""
    parts = [part for message in messages for part in Formatter().parse(message)]
    fields = [part for part in parts if part[1] is not None]
    for _, name, format_, conversion in fields:
        assert re.fullmatch("[A-Za-z][a-z_]*", name), messages
        assert format_ in ("", ","), messages
        assert conversion is None, messages
    return {name.lower() for _, name, _, _ in fields}


def given(call, statement):
    """`**slots` is taken to hold the keys that the function around it puts in dictionaries."""
    names = {keyword.arg for keyword in call.keywords}
    for node in ast.walk(statement) if None in names else ():
        if isinstance(node, ast.Dict):
            names |= {key.value for key in node.keys if isinstance(key, ast.Constant)}
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            names.add(getattr(node.slice, "value", None))
    return names


def is_worked_out(call, statement):
    """The names of its slots come from a comprehension, and cannot be read off the page."""
    spreads = any(keyword.arg is None for keyword in call.keywords)
    return spreads and any(isinstance(node, ast.DictComp) for node in ast.walk(statement))


def test_the_template_is_up_to_date(tmp_path):
    recipe = (ROOT / "Makefile").read_text("utf-8").replace("\\\n", "")
    *options, _ = shlex.split(re.search(r"/pybabel (.*)", recipe)[1])
    command = [sys.executable, "-m", "babel.messages.frontend", *options, tmp_path / "fresh.pot"]
    subprocess.run(command, cwd=ROOT, check=True)
    fresh, kept = read_catalogue(tmp_path / "fresh.pot"), read_catalogue()
    changed = {(m.context, m.id) for m in fresh} ^ {(m.context, m.id) for m in kept}
    assert not changed, "Run `make catalogue`."


def test_every_message_is_a_literal_and_is_extracted():
    kept = {(message.context, message.id) for message in read_catalogue()}
    kept |= {(None, id[0]) for _, id in kept if isinstance(id, tuple)}
    for where, call, called, _ in calls():
        if keyword := keyword_of(called):
            arguments = call.args[: LITERALS[keyword]]
            assert all(isinstance(argument, ast.Constant) for argument in arguments), where
            texts = tuple(argument.value for argument in arguments)
            key = texts if called is Term else (None, texts[0] if len(texts) == 1 else texts)
            assert key in kept, where


def test_every_slot_is_named():
    for message in read_catalogue():
        slots(*(message.id if message.pluralizable else [message.id]))
        assert not message.python_format, f"gettext would find a % slot in {message.id}"


def test_every_slot_is_filled():
    """A phrase that is picked from a table is left to the tests that play."""
    for where, call, called, statement in calls():
        if (keyword := keyword_of(called)) in ("say", "counted"):
            messages = map(ast.literal_eval, call.args[: LITERALS[keyword]])
        elif isinstance(called, Phrase | Plural | Term):
            messages = called if isinstance(called, Plural) else [called.message]
        else:
            continue
        if not keyword and is_worked_out(call, statement):
            continue
        counts = keyword == "counted" or isinstance(called, Plural)
        missing = slots(*messages) - given(call, statement)
        assert missing <= ({"number"} if counts else set()), where


def test_outside_the_text_package_those_names_are_only_types():
    for module, tree in modules():
        if module.__name__.split(".")[:2] == ["pbem", "text"]:
            continue
        nodes = list(ast.walk(tree))
        hints = [getattr(node, part, None) for node in nodes for part in ("annotation", "returns")]
        in_hints = {node for hint in filter(None, hints) for node in ast.walk(hint)}
        used = [n.lineno for n in nodes if n not in in_hints and keyword_of(meaning(n, module))]
        assert not used, module.__name__
