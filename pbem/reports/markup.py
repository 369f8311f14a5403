"""Keeps users' text as text in Markdown."""

import re

# An underscore within a word is harmless, and common enough in keys to be worth leaving alone.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")
_LIST_MARK = re.compile(r"^(\s*)(?:([-+=])|(\d+)([.)])(?= |$))")


class Markdown(str):
    """Text that is already Markdown."""


def escaped(value: object) -> str:
    if isinstance(value, Markdown):
        return value
    text = _SPECIAL.sub(r"\\\g<0>", str(value).replace("\n", " "))
    return _LIST_MARK.sub(r"\1\3\\\2\4", text)


def code_span(text: str) -> Markdown:
    if "`" not in text:
        return Markdown(f"`{text}`")
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return Markdown(f"{fence} {text} {fence}")
