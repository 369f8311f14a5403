"""Problems with a file as a whole."""

from collections.abc import Callable

from pbem.text.catalogue import Phrase, counted, say
from pbem.text.problems.wording import Wording, stated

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
_CHECK_THE_NAME = Phrase("Check the name and the folder.")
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
    "no-such-file": stated(Phrase("There is no such file."), _CHECK_THE_NAME),
    "is-a-folder": stated(Phrase("This is a folder, not a file."), _CHECK_THE_NAME),
    "file-too-large": lambda most: Wording(
        counted(
            "The file is larger than the limit of {number:,} byte.",
            "The file is larger than the limit of {number:,} bytes.",
            most,
        ),
        say("Check that it is the right file."),
    ),
    "not-plain-text": lambda what: Wording(_OTHER_FORMATS[what](), _AS_PLAIN_TEXT()),
    "undecodable": stated(Phrase("This file is not plain text, or is damaged."), _AS_PLAIN_TEXT),
    "other-encoding": stated(Phrase("The file was read as {encoding}, not UTF-8.")),
    "form-cut-short": stated(
        Phrase('The file is cut short: it has the "pbem orders begin" line, but not the last one.'),
        Phrase("Send all of it. If nothing is missing, end it with: # pbem orders end"),
    ),
    "no-orders": stated(
        Phrase("There are no orders in this file."), Phrase("Start from the form.")
    ),
    "more-problems": stated(Phrase("There are more problems."), Phrase("Mend these first.")),
    "not-a-report": stated(Phrase("This is not a report.json."), _USE_THE_REPORT),
    "report-cut-short": stated(
        Phrase("This is not a report.json, or is cut short."), _USE_THE_REPORT
    ),
    "no-format": stated(
        Phrase("This file does not say its format."), Phrase("Restore it from a copy.")
    ),
    "too-new": _too_new,
}
