"""T11: the words with which people head and label the parts of a stat block."""

import re
from dataclasses import dataclass
from typing import Literal

Into = Literal["armor", "weapons"]

UNWORN = "not worn|unworn|not equipped|unequipped|stowed|carried"

_ARMOR = "armou?rs?|defen[cs]es?|protections?"
_WEAPONS = "weapons?|weaponry|arms|attacks?|damage"
_SORT = "melee|ranged|missile|thrown|natural|main|primary|secondary|off.hand|worn|body|heavy|light|other|special"
_TOPICS = {
    "gear": rf"(?:{_ARMOR}|{_WEAPONS}) ?(?:and|&|/) ?(?:{_ARMOR}|{_WEAPONS})"
    "|gear|equipment|items?|inventory|kit|loot|treasure|possessions|belongings|carried|abilities|powers|spells|actions",
    "armor": rf"(?:(?:{_SORT}) )?(?:{_ARMOR})|worn",
    "weapons": rf"(?:(?:{_SORT}) )?(?:{_WEAPONS})|melee|ranged|thrown",
    "attributes": "attributes|aspects|stats|statistics|stat ?(?:block|line)|trine|rank",
    "name": "name|foe|npc|character|creature|monster|enemy",
    "prose": "notes?|description|appearance|background|tactics|behaviou?r|personality|habitat|skills|languages|source"
    "|weakness(?:es)?|vulnerabilit(?:y|ies)|vulnerable|special|comments?|cost|price|weight",
}
_WORD = "|".join(f"(?P<{topic}>{words})" for topic, words in _TOPICS.items())
_LABEL = re.compile(
    rf"""[\[(]?(?:{_WORD.replace(" ", "[ ]")})
         (?:[ ]\#?[0-9]{{1,2}}(?=[ ]?:) | [ ]?\((?P<aside>[^()]{{1,20}})\))?
         (?: [ ]?[:=→\t][ :-]* | [ ]-+[ ]? | -+[ ] | --+ | [\])]:?[ ]? | (?P<bare>[ .-]*$) )""",
    re.IGNORECASE | re.VERBOSE,
)
_LEADING = re.compile(r"(?P<weapons>(?i:weapons)) (?=[A-Z0-9])(?![0-9]+$)|(?P<armor>(?i:armou?rs)) (?=[A-Z])")
_VERBS = (
    "(?P<weapons>wields?|wielding|armed with|(?:attacks?|fights?) with)"
    "|(?P<armor>wears?|wearing|clad in|protected by)|(?P<gear>carries|carry|carrying)"
)
_VERB = re.compile(rf"(?:(?i:he|she|it|they) )?(?:{_VERBS})(?::| (?:an?|the|his|her|its|their)\b)? ")
_CAPITAL_VERB = re.compile(r"(?:(?P<weapons>Wields|Armed with)|(?P<armor>Wears)|(?P<gear>Carries)):?(?: an?)? ")

LABEL_AHEAD = r"(?:(?:Weapon|Armou?r|Attack)s?|Gear|Equipment|Notes?) ?:|" + re.sub(r"\?P<\w+>", "?:", f"(?:{_VERBS}) ")
"""What starts a new part of a line even with no comma before it."""

_MENTION = re.compile(r"\b(?:(?P<weapons>weapons)|(?P<armor>armou?r))\b", re.IGNORECASE)
_IMPLIED = re.compile(
    r"(?P<weapons>(?:^|[:-] )(?:damage|attack)|\bweapon)$|(?P<armor>^(?:defen[cs]e|protection)|\barmou?r)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Label:
    topic: str = "gear"
    text: str = ""
    """As it was written, with whatever parts it from what follows."""
    bare: bool = False
    """Only the word, with nothing after it, not even a colon."""
    worn: bool = True

    @property
    def into(self) -> Into | None:
        return "armor" if self.topic == "armor" else "weapons" if self.topic == "weapons" else None

    @property
    def word(self) -> str:
        return self.text.strip("[]():=→.-\t ")

    @property
    def plural(self) -> bool:
        return self.word.lower().endswith("s")


def _topic(found: re.Match[str]) -> str:
    return next(name for name, text in found.groupdict().items() if text)


def label_at(text: str) -> Label | None:
    """The label that folded text starts with."""
    if found := _LABEL.match(text) or _LEADING.match(text) or _VERB.match(text) or _CAPITAL_VERB.match(text):
        aside, bare = found.groupdict().get("aside") or "", found.groupdict().get("bare")
        if not re.search(r"\d", aside) or aside.isdigit():
            alone = bare is not None and "-" not in bare
            return Label(_topic(found), found[0], alone, worn=not re.fullmatch(UNWORN, aside.lower()))
    return None


def as_label(text: str) -> Label | None:
    """The label that is all of this folded text."""
    label = label_at(text)
    return label if label and label.text == text else None


def heading_in(text: str) -> Label:
    """What a heading in someone's own words, such as `The goblin's weapons`, is about."""
    topics = {_topic(found) for found in _MENTION.finditer(text)}
    return Label(topics.pop()) if len(topics) == 1 else Label()


def implied_by(name: str) -> Into | None:
    """`Damage` is a weapon and `Leather armor` is armor, with no label to say so."""
    found = _IMPLIED.search(name)
    return Label(_topic(found)).into if found else None
