"""Finds the line on which each key and list item of a valid TOML text stands."""

from collections import deque

import tomli

from pbem.reading.problems import KeyPath
from pbem.reading.spelling import meanings
from pbem.reading.tokens import Token, tokens


class Place:
    """A table, list or value, with the places inside it."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.keys: dict[str, Place] = {}
        self.items: list[Place] = []

    def line_of(self, path: KeyPath) -> int:
        """The line of the deepest part of the path that is in the text, however it was spelt."""
        place = self
        for step in path:
            if isinstance(step, int):
                # One value may stand for a list of one, and then has no items.
                place = place.items[step] if step < len(place.items) else place
            elif found := meanings(step, place.keys):
                place = place.keys[found[0]]
            else:
                break
        return place.line


def survey(text: str) -> Place:
    root = table = Place(0)
    queue = deque([*tokens(text), Token("newline", "\n", 0)])
    while queue:
        if queue[0].kind == "newline":
            queue.popleft()
        elif queue[0].text == "[":
            table = _header(queue, root)
        else:
            _value(queue, _key(queue, table))
    return root


def _header(queue: deque[Token], root: Place) -> Place:
    line = queue.popleft().line
    if queue[0].text != "[":
        return _key(queue, root)
    queue.popleft()
    tables = _key(queue, root)
    queue.popleft()
    tables.items.append(Place(line))
    return tables.items[-1]


def _key(queue: deque[Token], place: Place) -> Place:
    """Reads a dotted key and the mark that ends it."""
    while True:
        token = queue.popleft()
        name = token.text if token.kind == "word" else tomli.loads(f"k = {token.text}")["k"]
        place = place.keys.setdefault(name, Place(token.line))
        if queue.popleft().text != ".":
            return place
        place = place.items[-1] if place.items else place


def _value(queue: deque[Token], place: Place) -> None:
    if queue[0].text not in ("[", "{"):
        while queue[0].text not in (",", "]", "}", "\n"):
            queue.popleft()
        return
    is_list = queue.popleft().text == "["
    while queue[0].text not in ("]", "}"):
        if queue[0].text in (",", "\n"):
            queue.popleft()
        elif is_list:
            place.items.append(Place(queue[0].line))
            _value(queue, place.items[-1])
        else:
            _value(queue, _key(queue, place))
    queue.popleft()
