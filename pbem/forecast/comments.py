"""Warns of a # that should have been taken away."""

from collections.abc import Iterator

from pbem.orders.form_examples import example_in
from pbem.orders.model import Orders
from pbem.orders.replies.known import Known, letters
from pbem.reading.document import Document
from pbem.reading.mending.lines import Line, sorted_lines
from pbem.reading.mending.outline import outline_of
from pbem.reading.problems import Problem, problem


def left_in_comments(document: Document, known: Known) -> Iterator[Problem]:
    outline, hidden = outline_of(Orders), ""
    examples: dict[int, str] = {}
    for line in sorted_lines(document.typed, outline) if "#" in document.typed else ():
        if line.kind == "heading":
            hidden = ""
        elif line.kind == "comment" and (example := example_in(line.text)):
            hidden = example if outline.table_named(example) else hidden
            examples[line.number] = letters(example)
        elif line.table and _belongs_under(hidden, line):
            yield problem("landed-above", heading=hidden).at(document.name, line.number)
    if examples:
        issued = set(map(letters, known.examples))
        is_from_a_form = document.form or issued.intersection(examples.values())
        for number, example in examples.items():
            if is_from_a_form and example not in issued:
                yield problem("example-left-behind").at(document.name, number)


def _belongs_under(heading: str, line: Line) -> bool:
    table = outline_of(Orders).table_named(heading)
    return table not in ("", line.table) and line.key in outline_of(Orders).tables.get(table, ())
