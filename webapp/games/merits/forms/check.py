"""Rolling a check, and naming the word that it may earn."""

from collections.abc import Iterator

from wtforms import BooleanField, Field

from webapp.engine.cached import cached_property
from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.steps import titled
from webapp.engine.values import find
from webapp.games.merits.forms.toggles import Faces, Toggle, position_field, trouble_field, type_options
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.calls import CalledCheck
from webapp.games.merits.rules.checks import RollCheck
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.part import Merit, Merits
from webapp.games.merits.rules.pool import Pool, Throw, dice
from webapp.games.merits.rules.side_effects import aiding_effects, is_brutalized_foe
from webapp.games.merits.rules.skills import Reaction
from webapp.games.merits.rules.stakes import suggested_position
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm, FormData
from webapp.web.forms.fields import Chips, Choice, Fields, Stepper, name_field, options_of, range_of
from webapp.web.forms.victims import can_be_hit
from webapp.web.screens.sides import opponents

MOST_OFFERED = 40


class CheckForm(ActionForm):
    """Its item says what was tapped: `skill.ID`, `attribute.NAME`, `merit.ID` or `call.ID`."""

    name = do = "roll_check"
    template = "games/merits/check.html"
    part = Merits
    previews = True
    verb = "Roll"
    rule = "M14"
    rare = ("bonus", "cut", "effect", "types")

    def _tapped(self, kind: str) -> str | None:
        tapped, _, id = self.scope.item.partition(".")
        return id if tapped == kind else None

    @cached_property
    def called(self) -> CalledCheck | None:
        called = find(self.who.waiting, self._tapped("call"))
        if self._tapped("call") and not isinstance(called, CalledCheck):
            raise Overtaken("That roll is no longer called for: it has been made or dismissed.", "G11")
        return called.without_lost_skill(self.who) if isinstance(called, CalledCheck) else None

    @property
    def starts_open(self) -> bool:
        """Whether the tap that opened it left the skill to be chosen."""
        return not (self._tapped("skill") or self._tapped("attribute"))

    def _weapon(self, merits: Merits) -> Merit | None:
        first = next(iter(merits.weapons), None) if self.scope.target else None
        return find(merits.weapons, self._tapped("merit")) or first

    def _basis(self, merits: Merits) -> Toggle:
        skills = [(f"skill.{each.id}", f"{each.name}\n{dice(each.level)}") for each in merits.skills]
        attributes = [(f"attribute.{each}", f"{titled(each)}\n{dice(merits.attributes.of(each))}") for each in Reaction]
        default = None if self.starts_open else self.scope.item
        if (weapon := self._weapon(merits)) or self.scope.target:
            skill = merits.skill_for(weapon)
            default = f"skill.{skill.id}" if skill else None
        return Toggle("Roll with", skills + attributes, default=default)

    def _against(self) -> Toggle:
        others = [who for who in opponents(self.view, self.who) if can_be_hit(who, Merits)][:MOST_OFFERED]
        if (aimed := self.view.find(self.scope.target)) and aimed not in others:
            others.append(aimed)
        only = others[0].id if len(others) == 1 and self._tapped("merit") else None
        return Toggle("Against", [(who.id, who.name) for who in others], default=self.scope.target or only)

    def _aids(self) -> Iterator[tuple[str, str]]:
        """Each value begins with the field of the action that it belongs in."""
        if not (self.called and self.called.aspects is not None):
            yield from ((f"aspects.{each.id}", f"{each.name}\nthe scene") for each in Scene.of(self.view.table).aspects)
        for who in (who for who in self.scope.sheets() if can_be_hit(who, Merits)):
            for effect in aiding_effects(who):
                yield f"side_effects.{who.id}.{effect.encode().hex()}", f"{titled(effect)}\n{who.name}"
            if is_brutalized_foe(who) and who.id != self.who.id and not (self.called and self.called.opposes):
                yield f"opposes.{who.id}", f"Oppose {who.name}\nbrutalized"

    def fields(self) -> Fields:
        merits, weapon = Merits.of(self.who), self._weapon(Merits.of(self.who))
        usable = [(each.id, f"{each.name}\n{each.attack or ''}") for each in merits.harmable if each.open]
        notched = [(each, f"Miss-Fortune\n{titled(each)}") for each in Reaction if merits.fortune.of(each)]
        injuries = [(each.id, f"{each.name}\ncuts {each.severity}") for each in merits.injuries if not each.invoked]
        typing = {"inputmode": "numeric", "autocomplete": "off", "placeholder": "6 4 1"}
        fields = {
            "basis": self._basis(merits),
            "half": BooleanField("It only half fits"),
            "against": self._against(),
            "merit": Toggle("Merit", usable, default=weapon and weapon.id),
            "aids": Chips("What helps, for a die each", list(self._aids())[:MOST_OFFERED]),
            "fortune": Toggle("Miss-Fortune", notched),
            "invoke": Chips("Invoke an injury, for a lost word", injuries),
            "position": position_field(self),
            "trouble": trouble_field(self),
            "bonus": Stepper("Other dice", *range_of(RollCheck, "bonus"), True, default=0),
            "cut": Stepper("Other cut", *range_of(RollCheck, "cut"), True, default=0),
            "effect": Choice("Harm that a success deals", [("", "As usual"), *options_of(Level)]),
            "types": Chips("Its types, if not the usual", type_options(self)),
            "dice": Faces("What your dice show", render_kw=typing),
        }
        self.title = f"{self.who.name} rolls"
        given = {name for name, value in vars(self.called).items() if value is not None} if self.called else set()
        given |= {"basis"} if given & {"skill", "attribute"} else set()
        return {name: field for name, field in fields.items() if name not in given}

    def fill(self, field: Field, sent: FormData | None) -> None:
        """Until the player picks what is at stake, it follows whom the check is against."""
        follows = field.name == "position" and not self.called
        if follows:
            field.default = suggested_position(self.who, self["against"].data)
        super().fill(field, sent)
        if follows and field.name not in self.typed:
            self._untouched(field)

    def action(self) -> Document:
        check = {name: value for name, value in self.values().items() if value}
        if basis := check.pop("basis", None):
            kind, _, id = basis.partition(".")
            check[kind] = id
        for aid in check.pop("aids", ()):
            kind, id, *effect = aid.split(".")
            if kind == "aspects":
                check.setdefault(kind, []).append(id)
            elif kind == "side_effects":
                check.setdefault(kind, {}).setdefault(id, []).append(bytes.fromhex(effect[0]).decode())
            elif check.setdefault(kind, id) != id:
                raise Refusal("A check opposes one foe at most.", "M14")
        return {"do": self.do, "who": self.who.id, "waiting": self.called and self.called.id} | check

    def field_at_fault(self, refusal: Refusal) -> Field | None:
        """The reason goes beside Roll, which is always in sight."""
        return None

    @property
    def pool(self) -> Pool | None:
        return self.result.offers.get(self.who.id) if self.result else None

    @property
    def throw(self) -> Throw | None:
        """What the typed dice come to, unless a foe's side-effect may yet add one."""
        faces = self["dice"].data
        return self.pool.read(faces) if self.pool and faces and not self.pool.may_grow else None


class WordForm(ActionForm):
    name = do = "lost_word"
    part = Merits
    title = "A lost word"
    verb = "Keep it"
    help = "A success despite your own injury has earned it."
    rule = "M15"

    def fields(self) -> Fields:
        return {"word": name_field("The word")}
