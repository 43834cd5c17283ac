"""A table that is played purely, with no database. Its hero is Ada, who is meant unless another is named."""

import re
from dataclasses import fields, replace
from itertools import count

import pytest

from webapp.engine import invariants
from webapp.engine.book import kept_up, resolve
from webapp.engine.draft import Context
from webapp.engine.refusal import Refusal
from webapp.engine.values import find
from webapp.games import BOOK
from webapp.play.actions import actions_in, read_action
from webapp.store.documents import document
from webapp.store.files import read_table


def pc(id, **sheet):
    return {"id": id, "name": id.capitalize(), **sheet}


def npc(id, **sheet):
    return pc(id, kind="npc", **sheet)


def named(id, **values):
    return {"id": id, "name": id.capitalize(), **values}


def merits(*tracks, **part):
    """A Merits part. With no track given, it has two of five boxes, Wit and Dog."""
    return {"tracks": list(tracks or (named("wit"), named("dog"))), **part}


def armor(name="Coat", worn=True, **against):
    return {"name": name, "worn": worn, "against": against}


def refusal_of_file(**game):
    with pytest.raises(Refusal) as caught:
        Game(**game)
    return str(caught.value)


class Game:
    def __init__(self, *, others=(), settings=None, clock=None, aspects=(), **sheet):
        characters = [pc("ada", **sheet), *others]
        file = {"name": "Abbey", "settings": settings, "clock": clock, "aspects": aspects, "characters": characters}
        self.table = read_table(BOOK, file)
        self._ids = (f"new{number}" for number in count(1))

    def preview(self, do, *, held=(), rolls=None, **given):
        """`held` are those whom the sender does not play, and `rolls` are the faces that the dice will show."""
        if any(field.name == "who" for field in fields(actions_in(BOOK)[do])):
            given.setdefault("who", "ada")
        faces = iter(rolls or ())
        context = Context(self._ids.__next__, rolls and (lambda sides: next(faces)), "seat", frozenset(held))
        outcome = resolve(self.table, read_action(BOOK, {"do": do, **given}), context)
        outcome = kept_up(outcome, context)
        _check(self.table, outcome)
        return outcome

    def do(self, do, **given):
        """Play a move, and give its steps' text."""
        self.outcome = self.preview(do, **given)
        self.table = self.outcome.table
        return [step.text for step in self.outcome.steps]

    def refused(self, do, **given):
        with pytest.raises(Refusal) as caught:
            self.preview(do, **given)
        return caught.value.for_scripts

    def answer(self, who="ada", **choice):
        return self.do("answer", who=who, waiting=self[who].waiting[0].id, **choice)

    def __getitem__(self, id):
        return self.table.character(id)

    @property
    def ada(self):
        return self["ada"]

    def derived(self, part, who="ada"):
        return self[who].derived_values(self.table.settings)[part]

    def damage(self, who="ada"):
        return {attribute: points for attribute, points in self[who].trine.damage.items() if points}

    def marks(self, who="ada"):
        return {merit.id: merit.marked for merit in self[who].merits.tracks if merit.marked}

    def merit(self, id, who="ada"):
        return find(self[who].merits.tracks, id)

    def conditions(self, who="ada"):
        return set(self[who].pulp.conditions)


def _check(before, outcome):
    """What holds of every move in every test."""
    invariants.check(outcome.table)
    assert read_table(BOOK, document(outcome.table)) == replace(outcome.table, hand=None)
    assert outcome.steps
    for step in outcome.steps:
        assert step.text.endswith((".", "!", "?", "”")), step
        spoken_of = {who.id for who in before.characters if re.search(rf"\b{who.name}\b", step.text)}
        assert spoken_of <= set(step.about), step
    for headline in outcome.headlines:
        named = {who.id for who in before.characters if re.search(rf"\b{who.name}\b", headline.text)}
        assert named <= set(headline.about) and headline.strong in headline.text, headline
    changed = {who.id for who in before.characters if who != outcome.table.character(who.id)}
    assert changed <= {id for step in outcome.steps for id in step.reveals}
