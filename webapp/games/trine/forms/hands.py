"""Opening a Hand, choosing cards that the table has no button for, and changing results (T14, T16)."""

from collections.abc import Iterator

from wtforms import BooleanField

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import FARING, Character
from webapp.engine.values import find
from webapp.games.trine.forms.gear import GearValues
from webapp.games.trine.rules.conflict import why_not_an_actor
from webapp.games.trine.rules.hand import MOST_EXTRA, MOST_STAKES, Actor, Hand, hand_at
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.meetings import Meeting, damage_by, meetings
from webapp.games.trine.rules.part import Trine
from webapp.games.trine.rules.settling import usual_choices
from webapp.games.trine.rules.weapons import weapons_for
from webapp.play.visibility import Glimpse, View
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Chips, Fields, Pick, Stepper, options_of, range_of

NOBODY = ""


def needs(view: View) -> Iterator[tuple[str, str]]:
    if hand := hand_at(view.table):
        yield from ((id, f"hand-{hand.stage}") for id in ([NOBODY] if hand.is_revealed else hand.awaited))


def _hand_in(view: View, revealed: bool) -> Hand:
    if (hand := hand_at(view.table)) and hand.is_revealed == revealed:
        return hand
    raise Overtaken("The Hand has moved on since this was opened.", "T14")


def _could_play(who: Character | Glimpse) -> bool:
    if isinstance(who, Glimpse):
        return Trine.key in who.parts and who.faring in FARING
    return not why_not_an_actor(who)


class NewHand(ActionForm):
    """From the dashboard it is for those ticked, or everyone in sight. From a sheet it offers each foe in one tap."""

    name = do = "hand"
    template = "games/trine/new_hand.html"
    on_own_sheet = False
    title = "Play a Hand"
    verb = "Deal"
    rule = "T14"

    def fields(self) -> Fields:
        offered = (who for who in self.view.cast if who.id in self.scope.ids or find(self.view.everyone, who.id))
        able = list(filter(_could_play, offered))
        self.opener = None if self.scope.from_dashboard or len(self.scope.ids) != 1 else self.scope.present()[0]
        self.view.require_own([self.opener.id] if self.opener else [])
        self.rivals = [who for who in able if self.opener and who.is_pc != self.opener.is_pc]
        ticked = [who for who in self.view.table.characters if who.id in self.scope.ids and not self.opener]
        self.help = " ".join(filter(None, map(why_not_an_actor, ticked[:3])))
        usual = [who.id for who in able if self.opener or not self.scope.ids or who.id in self.scope.ids]
        asked = "Or deal to all of these" if self.rivals else "Who is in it"
        return {
            "stakes": Pick("Stakes", options_of(str(n + 1) for n in range(MOST_STAKES)), default="1"),
            "actors": Chips(asked, [(who.id, who.name) for who in able], default=usual),
        }

    def action(self) -> Document:
        return {"do": self.do, "who": self["actors"].data, "stakes": self["stakes"].data}


class Commit(ActionForm):
    name = do = "commit"
    part = Trine
    verb = "Lay it face down"
    rule = "T14"

    def fields(self) -> Fields:
        hand = _hand_in(self.view, revealed=False)
        if not (actor := find(hand.actors, self.who.id)):
            raise Overtaken(f"{self.who.name} is not in this Hand.", "T14")
        self.title = f"{self.who.name}’s {'bid' if actor.aspect else 'Aspect'}"
        return self._bid(actor) if actor.aspect else self._aspect(hand)

    def _aspect(self, hand: Hand) -> Fields:
        others = [(each.id, self.view.name_of(each.id)) for each in hand.actors if each.id != self.who.id]
        return {
            "aspect": Pick("Aspect", options_of(Trine.of(self.who).playable_aspects)),
            "against": Pick("Against", others, default=others[0][0] if len(others) == 1 else None),
        }

    def _bid(self, actor: Actor) -> Fields:
        assert actor.aspect
        trine = Trine.of(self.who)
        cards = [(each.value, f"{each.label}\nup to {trine.bid(each)}") for each in trine.playable(actor.aspect)]
        arms = [(each.id, each.name) for each in weapons_for(trine, actor.aspect, house(self.view.table))]
        return {
            "attribute": Pick("Attribute", cards, default=cards[0][0]),
            "bid": Stepper("Bid", *range_of(Actor, "bid"), default=0),
            "extra": Stepper("Extra tokens", 0, MOST_EXTRA, default=0),
            **({"weapon": Pick("Weapon", [*arms, (NOBODY, "None")], default=arms[0][0])} if arms else {}),
            **({"wildcard": BooleanField("Add a Wildcard")} if trine.wildcards_left else {}),
        }


class Settle(ActionForm):
    name = do = "settle"
    gm_only = True
    on_own_sheet = False
    previews = True
    title = "Change the results"
    verb = "Settle"
    rule = "T16"

    def fields(self) -> Fields:
        self.hand = _hand_in(self.view, revealed=True)
        self.meetings = meetings(self.hand)
        for meeting in self.meetings:
            self._add_meeting(meeting)
        return {}

    def _add_meeting(self, meeting: Meeting) -> None:
        """Each winner has a damage box of their own, so that another winner brings another suggestion."""
        both = [(id, self.view.name_of(id)) for id in meeting.ids]
        key, usual = ".".join(meeting.ids), NOBODY if meeting.is_tie else both[0][0]
        label = f"Who wins: {both[0][1]} {meeting.ahead.total}, {both[1][1]} {meeting.behind.total}"
        self.add({f"winner.{key}": Pick(label, [*both, (NOBODY, "Nobody")], default=usual)}, self.sent)
        if actor := find(self.hand.actors, self[f"winner.{key}"].data):
            settings, trine = house(self.view.table), self.view.table.character(actor.id).part(Trine) or Trine()
            deals = GearValues(settings, False, default=damage_by(actor, trine, self.hand.stakes, settings))
            self.add({f"deals.{key}.{actor.id}": deals}, self.sent)

    def _results(self) -> Iterator[Document]:
        for meeting in self.meetings:
            key = ".".join(meeting.ids)
            if winner := self[f"winner.{key}"].data:
                typed = self[f"deals.{key}.{winner}"].data or {}
                deals = {name: amount for name, amount in typed.items() if amount}
                if not deals:
                    raise Refusal(f"Say what {self.view.name_of(winner)} deals, or choose Nobody.", "T16")
                yield {"winner": winner, "loser": next(id for id in meeting.ids if id != winner), "deals": deals}

    def action(self) -> Document:
        results = list(self._results())
        choices = usual_choices(self.view.table, (each["loser"] for each in results))
        return {"do": self.do, "results": results, "choices": choices}
