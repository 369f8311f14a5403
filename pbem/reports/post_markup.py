"""Lays a post out in messages of a given length, whose text stays text and pings nobody."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from pbem.reading.problems import printable
from pbem.reports.markup import escaped

Style = Literal["prose", "list", "quotation", "link"]

# Every service's mentions begin with one of these: @everyone, <@123>, <!channel>, <users/all>.
_MENTION = re.compile(r"[@<](?=\S)")
_UNSEEN = "\N{ZERO WIDTH SPACE}"


class Section(NamedTuple):
    heading: str
    lines: Sequence[str]
    style: Style = "prose"


class Dialect(NamedTuple):
    escape: Callable[[str], str]
    heading: str
    lines: Mapping[Style, str]
    frames: Mapping[Style, str] = {}


def _without_tags(text: str) -> str:
    """Forums differ on [noparse] and [plain], and the text could close either."""
    return text.replace("[", f"[{_UNSEEN}")


PLAIN = Dialect(str, "{}", {"list": "• {}", "quotation": "│ {}"})
MARKDOWN = Dialect(escaped, "**{}**", {"list": "- {}", "quotation": "> {}  "})
BBCODE = Dialect(
    _without_tags,
    "[b]{}[/b]",
    {"list": "[*]{}", "link": "[url]{}[/url]"},
    {"list": "[list]\n{}\n[/list]", "quotation": "[quote]{}[/quote]"},
)
FOR_PASTING = {
    "markdown": (MARKDOWN, 10_000),
    "bbcode": (BBCODE, 10_000),
    "discord": (MARKDOWN, 2_000),
}


def messages(post: Iterable[Section], dialect: Dialect, most: int) -> list[str]:
    """They part between sections if they can, else between lines, else between words."""
    done: list[str] = []
    for block in (block for section in post for block in _blocks(section, dialect, most)):
        if done and _length(joined := f"{done[-1]}\n\n{block}") <= most:
            done[-1] = joined
        else:
            done.append(block)
    return done


def _blocks(section: Section, dialect: Dialect, most: int) -> Iterator[str]:
    """Each is whole in itself, so that no list or escape is left open at the end of a message."""
    heading, held = section.heading, list[str]()
    waiting = [line.strip() for line in reversed(section.lines) if line.strip()]

    def fits(*lines: str) -> bool:
        return _length(_laid_out(Section(heading, lines, section.style), dialect)) <= most

    while waiting:
        if fits(*held, line := waiting.pop()):
            held.append(line)
        elif held or (heading and not fits(line[: most // 8])):
            yield _laid_out(Section(heading, held, section.style), dialect)
            heading, held = "", []
            waiting.append(line)
        else:
            waiting += reversed(_halves(line))
    yield _laid_out(Section(heading, held, section.style), dialect)


def _halves(line: str) -> tuple[str, str]:
    middle = len(line) // 2
    cut = space if (space := line.rfind(" ", middle // 2, middle + 1)) > 0 else middle
    return line[:cut].strip(), line[cut:].strip()


def _laid_out(section: Section, dialect: Dialect) -> str:
    def inert(text: str) -> str:
        return dialect.escape(_MENTION.sub(rf"\g<0>{_UNSEEN}", printable(text)))

    heading, lines, style = section
    texts = lines if style == "link" else map(inert, lines)
    body = "\n".join(dialect.lines.get(style, "{}").format(text) for text in texts).rstrip()
    parts = [
        heading and dialect.heading.format(inert(heading)),
        body and dialect.frames.get(style, "{}").format(body),
    ]
    return "\n".join(filter(None, parts))


def _length(text: str) -> int:
    """In UTF-16, the stricter way of counting, by which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
