"""The examples of an order form: orders that stand behind a single #."""

import re

from pbem.orders.model import Orders
from pbem.reading.mending.outline import outline_of
from pbem.reading.mending.statements import LOOKS_LIKE_TOML, plain_text

_EXAMPLE = re.compile(r"\s*#\s*([^#]+)")


def example_in(line: str) -> str:
    """Less its note. It is empty if the line is no example."""
    found = _EXAMPLE.match(plain_text(line))
    order = found[1].strip() if found else ""
    is_order = LOOKS_LIKE_TOML.match(order) and outline_of(Orders).is_statement(order)
    return order if is_order else ""


def examples_in(form: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(example_in, form.split("\n")))))
