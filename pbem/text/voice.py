"""How one viewer is told of players, places and cards."""

from pbem.pack.content import DECKS
from pbem.rules.position import WILD
from pbem.rules.words import Word
from pbem.text.catalogue import Name, Term, say
from pbem.text.terms import term
from pbem.text.words import name_of, rendered, shown_as, spaced, unit_name
from pbem.view.view import View

_YOU, _TO_YOU = Term("subject", "you"), Term("object", "you")
_WILD, _TO_WILD = Term("subject", "the wild units"), Term("object", "the wild units")
_YOUR, _WILDS = Term("before a noun", "your"), Term("before a noun", "the wild")
_THEIR = Term("before a noun", "{player}'s")


class Voice:
    """Speaks to the viewer as "you". Where a verb would agree with that, write two sentences."""

    def __init__(self, view: View) -> None:
        self.view, self.pack, self.me = view, view.pack, view.viewer

    def who(self, player: str) -> str:
        return _WILD() if player == WILD else _YOU() if player == self.me else self.shown(player)

    def whom(self, player: str) -> str:
        return (
            _TO_WILD() if player == WILD else _TO_YOU() if player == self.me else self.shown(player)
        )

    def whose(self, player: str) -> str:
        if player == WILD:
            return _WILDS()
        return _YOUR() if player == self.me else Name(_THEIR(player=self.shown(player)))

    def shown(self, player: str) -> str:
        return shown_as(player, self.view.names)

    def card(self, name: str, deck: str) -> str:
        return name_of(name, getattr(self.pack, deck)[name])

    def hero(self, name: str) -> str:
        return self.card(name, "heroes")

    def place(self, code: str) -> str:
        """For the first mention; later the code alone will do."""
        name = rendered(self.view.areas[code].name)
        return Name(say("{name} ({code})", name=name, code=code) if name else code)

    def name(self, word: Word) -> str:
        if word.kind in ("player", "area", "number") or not word:
            return Name(word)
        if word.kind in (*DECKS, "titles"):
            return self.card(word, word.kind)
        if word.kind == "unit":
            return unit_name(word)
        return spaced(word) if word.kind == "choice" else term(word.kind, word)
