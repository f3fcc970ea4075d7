"""Pegs and facts as parts of a sentence. They are HTML, since each peg is drawn by its name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.board.wording import PegNames
from games.rules import Code
from games.rules.codes import write_peg
from games.rules.steps import Fact


def fill(text: str, **values: object) -> SafeString:
    """`format_html` for a translated text, which has its blanks as `%(name)s`."""
    return mark_safe(escape(text) % {name: format_html("{}", v) for name, v in values.items()})


def all_of(items: Iterable[object]) -> SafeString:
    return _joined(list(items), _("%(first)s and %(last)s"))


def any_of(items: Iterable[object]) -> SafeString:
    return _joined(list(items), _("%(first)s or %(last)s"))


def sentences(*parts: str) -> SafeString:
    return format_html_join(" ", "{}", zip(filter(None, parts)))


def times(count: int) -> str:
    few = {1: pgettext("how often", "once"), 2: pgettext("how often", "twice")}
    return few.get(count) or _("%(count)s times") % {"count": count}


def _joined(items: Sequence[object], last_pair: str, *, between: str = ", ") -> SafeString:
    if len(items) < 2:
        return format_html("{}", items[0] if items else "")
    first = format_html_join(between, "{}", zip(items[:-1]))
    return fill(last_pair, first=first, last=items[-1])


class Phrases:
    def __init__(self, names: PegNames) -> None:
        self.names = names

    def peg(self, colour: int) -> SafeString:
        html = '<b class="named-peg"><i class="hole" data-peg="{}"></i><span>{}</span></b>'
        return format_html(html, write_peg(colour), self.names.peg(colour))

    def code(self, code: Code) -> SafeString:
        pegs = format_html_join("", '<i class="hole" data-peg="{}"></i>', zip(map(write_peg, code)))
        html = '<b class="named-peg" role="img" aria-label="{}">{}</b>'
        return format_html(html, self.names.row(code), pegs)

    def pegs(self, facts: Sequence[Fact]) -> SafeString:
        """Such as "green in hole 1", or "red, red and blue"."""

        def named(fact: Fact) -> SafeString:
            peg = self.peg(fact.colour)
            if fact.hole:
                return fill(_("%(peg)s in hole %(hole)s"), peg=peg, hole=fact.hole)
            is_one_more = fact.copies > 1 and fact._replace(copies=fact.copies - 1) not in facts
            return fill(_("one more %(peg)s"), peg=peg) if is_one_more else peg

        return all_of(map(named, sorted(facts, key=lambda fact: fact.hole)))

    def statement(self, facts: Sequence[Fact]) -> SafeString:
        clauses = self.clauses(facts)
        # A clause may hold a list, with commas of its own.
        if len(clauses) > 2:
            return _joined(clauses, _("%(first)s; and %(last)s"), between="; ")
        return _joined(clauses, _("%(first)s, and %(last)s"))

    def clauses(self, facts: Sequence[Fact]) -> list[SafeString]:
        places = sorted((fact for fact in facts if fact.hole), key=lambda fact: fact.hole)
        return [
            *self._right_places([fact for fact in places if fact.holds]),
            *self._counts([fact for fact in facts if not fact.hole]),
            *self._wrong_places([fact for fact in places if not fact.holds]),
        ]

    def _right_places(self, facts: Sequence[Fact]) -> Iterator[SafeString]:
        for colour, holes in _grouped((fact.colour, fact.hole) for fact in facts).items():
            text = ngettext("hole %(holes)s is %(peg)s", "holes %(holes)s are %(peg)s", len(holes))
            yield fill(text, holes=all_of(holes), peg=self.peg(colour))

    def _wrong_places(self, facts: Sequence[Fact]) -> Iterator[SafeString]:
        by_hole = _grouped((fact.hole, fact.colour) for fact in facts)
        by_colour = _grouped((fact.colour, fact.hole) for fact in facts)
        if len(by_colour) < len(by_hole):
            for colour, holes in by_colour.items():
                text = _("%(peg)s is not in hole %(holes)s")
                yield fill(text, peg=self.peg(colour), holes=any_of(holes))
        else:
            for hole, colours in by_hole.items():
                text = _("hole %(hole)s is not %(pegs)s")
                yield fill(text, hole=hole, pegs=any_of(map(self.peg, colours)))

    def _counts(self, facts: Sequence[Fact]) -> Iterator[SafeString]:
        fewest = {fact.colour: fact.copies for fact in facts if fact.holds}
        most = {fact.colour: fact.copies - 1 for fact in facts if not fact.holds}
        exact = [colour for colour in fewest if fewest[colour] == most.get(colour)]
        if present := [c for c, copies in fewest.items() if copies == 1 and c not in exact]:
            text = ngettext("%(pegs)s is in the code", "%(pegs)s are in the code", len(present))
            yield fill(text, pegs=all_of(map(self.peg, present)))
        for colour, copies in fewest.items():
            if colour in exact:
                text = _("%(peg)s is in the code exactly %(times)s")
                yield fill(text, peg=self.peg(colour), times=times(copies))
            elif copies > 1:
                text = _("%(peg)s is in the code at least %(times)s")
                yield fill(text, peg=self.peg(colour), times=times(copies))
        if absent := [colour for colour, copies in most.items() if not copies]:
            yield fill(_("the code has no %(pegs)s"), pegs=any_of(map(self.peg, absent)))
        limited = ((copies, c) for c, copies in most.items() if copies and c not in exact)
        for copies, colours in _grouped(limited).items():
            text = ngettext(
                "%(pegs)s cannot be there more than %(times)s",
                "%(pegs)s cannot be there more than %(times)s each",
                len(colours),
            )
            yield fill(text, pegs=all_of(map(self.peg, colours)), times=times(copies))


def _grouped(pairs: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
