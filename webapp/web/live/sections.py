"""A screen is a tree of sections. Each is drawn once for its audience, and again only when what it shows has changed.

A section's template calls `section(name, *subject)` for each one inside it. The filter `apart` marks an element that is
drawn with its section, but may be sent by itself. Either must be one element, with an id. `{% call kept(...) %}` saves
drawing a block again with the rest, and is given all that the block shows beyond the table's outline.
"""

import re
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, cast

from flask import Flask, current_app, g
from markupsafe import Markup
from pydantic_core import to_json

from webapp.cache import Cache
from webapp.engine.cached import cached_property
from webapp.play import seating
from webapp.play.moments import Moment
from webapp.play.seating import Seating
from webapp.play.visibility import View
from webapp.web.http.access import host
from webapp.web.live.places import Place

T = TypeVar("T")

CACHE_BYTES = 40 * 2**20
LARGEST_KEPT = 64 * 1024
# What a section costs in the cache besides its text, and each thing inside it, as measured.
_OVERHEAD_BYTES, _BYTES_EACH = 700, 200
# No user's text can look like these, since it is escaped.
_MARKS = re.compile(rb'<!--section (\d+)-->|<!--apart-->(\s*<[^>]*? id="([^"]*)".*?)<!--/apart-->', re.DOTALL)

Name = tuple[str, ...]
"""A section's name, and then its subject."""
Shape = int | tuple["Shape", ...]
"""What a section shows, in a few bytes: the digest of its own text, and the shapes of any inside it."""


class Basis(NamedTuple):
    audience: Hashable
    """Screens with the same audience share one drawing."""
    state: Hashable
    """It stands for all that the section shows."""
    only: tuple[str, ...] = ()
    """If it names characters, the section is drawn from a view that has no others, and nothing of the seat."""


@dataclass(frozen=True)
class Section:
    """Its functions take the `Drawing`, and then the subject."""

    template: str
    """`{0}` and `{1}` stand for the subject."""
    given: Callable[..., Mapping[str, Any]] = lambda *_: {}
    """What the template needs, besides the view."""
    basis: Callable[..., Basis] | None = None
    """With none, it is drawn afresh each time."""


@dataclass(frozen=True)
class LiveScreen:
    sections: Mapping[str, Section]
    roots: Callable[["Drawing"], Sequence[Name]]
    """The sections that its page holds directly."""


class _Drawn(NamedTuple):
    state: int | None
    """The hash of its basis's, which may be large."""
    digest: int
    texts: tuple[bytes, ...]
    """What stands before, between and after those inside it."""
    inner: tuple["Name | _Drawn", ...]
    kept: Mapping[int, str] = {}


def apart(element: str) -> Markup:
    return Markup(f"<!--apart-->{element}<!--/apart-->")


def _digest(text: bytes) -> int:
    return int.from_bytes(blake2b(text, digest_size=7).digest())


def _cut_up(html: bytes, called: Sequence[Name], state: int | None, kept: Mapping[int, str]) -> _Drawn:
    pieces = _MARKS.split(html)
    inner: list[Name | _Drawn] = []
    names: list[object] = []
    for number, element, id in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True):
        inner.append(called[int(number)] if number else _Drawn(None, _digest(element), (element,), ()))
        names.append(id or inner[-1])
    texts = tuple(pieces[::4])
    return _Drawn(state, _digest(b"\0".join((*texts, repr(names).encode()))), texts, tuple(inner), kept)


class Drawing:
    """One screen, as one seat sees it at one moment."""

    def __init__(
        self, view: View, place: Place, moment: Moment | None = None, seats: Callable[[], Seating] | None = None
    ) -> None:
        """What `moment` and `seats` give need not be read again."""
        self.view, self.place, self.moment = view, place, moment
        self.outline = hash((view.stamps.outline, view.seat.plays))
        self._seats = seats or (lambda: seating.seating(host(), view.seat))
        self._environment, self._sections, self._screens, self._cache = current_app.extensions[__name__]
        self._drawn: dict[Name, _Drawn] = {}
        self._shared: dict[Callable[..., Any], Any] = {}
        self._narrowed: dict[tuple[str, ...], View] = {(): view}
        g.heroes = view.heroes

    def once(self, work: Callable[["Drawing"], T]) -> T:
        """For what several of its sections need."""
        if work not in self._shared:
            self._shared[work] = work(self)
        return cast(T, self._shared[work])

    @cached_property
    def seating(self) -> Seating:
        return self._seats()

    def _draw(self, name: Name, basis: Basis | None, last: _Drawn | None) -> _Drawn:
        section, only = self._sections[name[0]], basis.only if basis else ()
        called: list[Name] = []
        blocks: dict[int, str] = {}

        def call(*inner: str) -> Markup:
            called.append(inner)
            return Markup(f"<!--section {len(called) - 1}-->")

        def kept(*shows: object, caller: Callable[[], str]) -> str:
            if not basis:
                return caller()
            key = hash((view.stamps.outline, view.seat.plays, to_json(shows, fallback=repr)))
            blocks[key] = (last and last.kept.get(key)) or caller()
            return blocks[key]

        view = self._narrowed[only] = self._narrowed.get(only) or self.view.of_only(only)
        context = {"view": view, "seat": view.seat, "gm": view.seat.is_gm, "table": view.table}
        context |= {"section": call, "kept": kept, **section.given(self, *name[1:])}
        html = self._environment.get_template(section.template.format(*name[1:])).render(context).encode()
        drawn = _cut_up(html, called, basis and hash(basis.state), blocks)
        if basis and len(html) <= LARGEST_KEPT:
            weight = _OVERHEAD_BYTES + _BYTES_EACH * len(drawn.inner) + len(html)
            weight += sum(map(sys.getsizeof, blocks.values()))
            self._cache.put((view.seat.table_id, basis.audience, name), drawn, weight)
        return drawn

    def _found(self, name: "Name | _Drawn") -> _Drawn:
        if isinstance(name, _Drawn):
            return name
        if (drawn := self._drawn.get(name)) is None:
            basis_of = self._sections[name[0]].basis
            basis = basis_of and basis_of(self, *name[1:])
            drawn = basis and self._cache.get((self.view.seat.table_id, basis.audience, name))
            if not drawn or drawn.state != hash(basis.state):
                drawn = self._draw(name, basis, drawn)
            self._drawn[name] = drawn
        return drawn

    def _shape_of(self, name: "Name | _Drawn") -> Shape:
        drawn = self._found(name)
        return (drawn.digest, *map(self._shape_of, drawn.inner)) if drawn.inner else drawn.digest

    def _texts(self, name: "Name | _Drawn") -> Iterator[bytes]:
        drawn = self._found(name)
        yield drawn.texts[0]
        for inner, text in zip(drawn.inner, drawn.texts[1:], strict=True):
            yield from self._texts(inner)
            yield text

    def section(self, *name: str) -> Markup:
        """With all that is inside it, for a page."""
        return Markup(b"".join(self._texts(name)).decode())

    @cached_property
    def _roots(self) -> Sequence[Name]:
        screen = self._screens.get(self.place.screen)
        return screen.roots(self) if screen else ()

    @cached_property
    def shape(self) -> tuple[Shape, ...]:
        return tuple(map(self._shape_of, self._roots))

    @property
    def size(self) -> int:
        """How many pieces its shape has."""
        return len(self._roots) + sum([len(drawn.inner) for drawn in self._drawn.values()])

    def _differing(self, name: "Name | _Drawn", old: Shape | None, new: Shape) -> Iterator[bytes]:
        if isinstance(old, tuple) and isinstance(new, tuple) and old[0] == new[0]:
            for each in zip(self._found(name).inner, old[1:], new[1:], strict=True):
                if each[1] != each[2]:
                    yield from self._differing(*each)
        elif old != new:
            yield from self._texts(name)

    def differences(self, shown: tuple[Shape, ...] | None) -> str:
        """The least that must be sent to a screen of this shape. Only the text decides, so it can tell no secret."""
        roots = self._roots
        old = shown if shown and len(shown) == len(roots) else [None] * len(roots)
        differing = map(self._differing, roots, old, self.shape)
        return b"".join(text for texts in differing for text in texts).decode()


def register(app: Flask, screens: Mapping[str, LiveScreen]) -> None:
    sections = {name: section for screen in screens.values() for name, section in screen.sections.items()}
    app.extensions[__name__] = app.jinja_env, sections, screens, Cache(CACHE_BYTES)
    app.jinja_env.filters["apart"] = apart
