"""How large a table may grow, in bytes of stored text."""

from webapp.engine.refusal import Refusal
from webapp.engine.table import Table

MAX_TABLE_BYTES = 4 * 2**20
# Play goes on past the limit, but stops short of the size of a file, so that the table can always be moved.
CEILING_BYTES = 5 * 2**20 - 16 * 1024
# More than a mark or a hit adds to one sheet, with its scar and that scar's story.
PLAY_BYTES = 2560
# What must be free below the ceiling before dice are cast for a character. It holds a hit with fifty side-effects.
DICE_BYTES = 64 * 1024
# A request that holds more of a table than this waits its turn for memory.
HEAVY_BYTES = 2**20
MAX_PORTRAIT_BYTES = 30_000
# The most that one takes in a file, in base64 and with its digest.
PORTRAIT_IN_A_FILE = 40 * 1024


def portrait_bytes(table: Table) -> int:
    """Portraits count towards a table's size, so that its file has room for them."""
    return len(table.portraits) * PORTRAIT_IN_A_FILE


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def check_growth(before: int, after: int, is_play: bool) -> None:
    """A table that is already past the ceiling, from before there was one, plays on."""
    if after <= max(before, MAX_TABLE_BYTES) or (is_play and not before <= CEILING_BYTES < after):
        return
    raise Refusal(
        f"This table is full: a table can hold at most {MAX_TABLE_BYTES >> 20} MB. "
        "Delete characters, remove portraits or shorten long notes to make room."
    )


def check_room_for_dice(size: int) -> None:
    """G8: asked before the dice, since whatever they lead to is then saved."""
    check_growth(size, size + DICE_BYTES, is_play=True)
