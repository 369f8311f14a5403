"""Turns a mail's body into the lines that its author typed, with > before what they quoted."""

import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "hr", "table", "h1", "h2", "h3", "h4"}
_UNSEEN = {"style", "script", "title"}
_STRIKES, _VOID = {"s", "strike", "del"}, {"br", "hr", "img"}
MOST_DEPTH = 20


def unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    paragraphs: list[tuple[str, list[str]]] = []
    is_open = False
    for raw in text.split("\n"):
        line = raw.lstrip(">")
        marks, line = raw[: len(raw) - len(line)], line.removeprefix(" ")
        if not is_open or marks != paragraphs[-1][0] or line == "-- ":
            paragraphs.append((marks, []))
        is_open = line.endswith(" ") and line != "-- "
        paragraphs[-1][1].append(line[:-1] if is_open and delete_space else line)
    return "\n".join(marks + " " * bool(marks) + "".join(parts) for marks, parts in paragraphs)


def from_html(html: str) -> tuple[str, list[str]]:
    """The text, and apart from it whatever has been struck out."""
    reader = _HtmlReader()
    reader.feed(html)
    reader.close()
    reader.end_line()
    return "\n".join(reader.lines), reader.struck


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.words: list[str] = []
        self.struck: list[str] = []
        self.striking: list[str] = []
        """The tag that began a strike, once for each like it that is still open."""
        self.open = dict.fromkeys([*_UNSEEN, "pre", "blockquote"], 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_strike = tag in _STRIKES or "line-through" in (dict(attrs).get("style") or "")
        if tag in self.striking or (is_strike and not self.striking and tag not in _VOID):
            self.striking.append(tag)
        self._pass(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        if tag in self.striking:
            self.striking.pop()
        if tag != "br":
            self._pass(tag, -1)

    def handle_data(self, data: str) -> None:
        if any(self.open[tag] for tag in _UNSEEN):
            return
        if self.striking:
            self.struck += filter(None, [" ".join(data.split())])
            return
        first, *rest = data.split("\n") if self.open["pre"] else [re.sub(r"[ \t\n]+", " ", data)]
        self.words.append(first)
        for line in rest:
            self.end_line(even_if_empty=True)
            self.words.append(line)

    def end_line(self, even_if_empty: bool = False) -> None:
        line, self.words = "".join(self.words).replace("\xa0", " ").strip(), []
        if line or even_if_empty:
            self.lines.append("> " * min(self.open["blockquote"], MOST_DEPTH) + line)

    def _pass(self, tag: str, step: int) -> None:
        if tag == "br" or tag in _BLOCKS:
            self.end_line(even_if_empty=tag == "br")
        if tag in self.open:
            self.open[tag] = max(0, self.open[tag] + step)
