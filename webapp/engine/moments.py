"""The moves of the clock, as each game's part hears of them."""

from enum import Enum, auto


class Moment(Enum):
    FRESH_SCENE = auto()
    CONTINUING_SCENE = auto()
    REST = auto()
    NIGHT = auto()
    NEW_SESSION = auto()
    CHAPTER_END = auto()
