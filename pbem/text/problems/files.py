"""Problems with a file as a whole."""

from collections.abc import Callable

from pbem.text.catalogue import Phrase, say
from pbem.text.problems.wording import Wording

_OTHER_FORMATS = {
    "word-or-zip": Phrase("This file is a Word document or a zip file, not plain text."),
    "word": Phrase("This file is a Word document, not plain text."),
    "rich-text": Phrase("This file is rich text, not plain text."),
    "pdf": Phrase("This file is a PDF, not plain text."),
    "picture": Phrase("This file is a picture, not plain text."),
    "web-page": Phrase("This file is a web page, not plain text."),
}
_AS_PLAIN_TEXT = Phrase(
    "Paste the text into Notepad or another plain editor, and save it from there."
)
_USE_THE_REPORT = Phrase("Use the report.json that the moderator sent, unchanged.")


def _too_new(format: int, written_by: str, version: str, most: int) -> Wording:
    if written_by:
        cause = Phrase(
            "This file is in format {format}, from pbem {written_by}. "
            "This is pbem {version}, which reads up to format {most}."
        )
    else:
        cause = Phrase(
            "This file is in format {format}. "
            "This is pbem {version}, which reads up to format {most}."
        )
    return Wording(
        cause(format=format, written_by=written_by, version=version, most=most),
        say("Upgrade pbem."),
    )


WORDINGS: dict[str, Callable[..., Wording]] = {
    "not-plain-text": lambda what: Wording(_OTHER_FORMATS[what](), _AS_PLAIN_TEXT()),
    "undecodable": lambda: Wording(
        say("This file is not plain text, or is damaged."), _AS_PLAIN_TEXT()
    ),
    "not-a-report": lambda: Wording(say("This is not a report.json."), _USE_THE_REPORT()),
    "report-cut-short": lambda: Wording(
        say("This is not a report.json, or is cut short."), _USE_THE_REPORT()
    ),
    "too-new": _too_new,
}
