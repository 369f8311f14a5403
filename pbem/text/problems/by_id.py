"""Every problem's wording, by its id."""

from collections.abc import Callable

from pbem.reading.problems import IN_ENGLISH, Hint
from pbem.text.problems import (
    absences,
    files,
    laying,
    mistakes,
    near_toml,
    senders,
    values,
    warnings,
)
from pbem.text.problems.wording import Wording, advice


def _in_english(cause: str, fix: str | Hint = "") -> Wording:
    return Wording(str(cause), fix if isinstance(fix, str) else advice(fix))


WORDINGS: dict[str, Callable[..., Wording]] = {
    IN_ENGLISH: _in_english,
    **absences.WORDINGS,
    **files.WORDINGS,
    **laying.WORDINGS,
    **near_toml.WORDINGS,
    **values.WORDINGS,
    **senders.WORDINGS,
    **mistakes.WORDINGS,
    **warnings.WORDINGS,
}
