"""The list of games, and the only place that names them all."""

from webapp.engine.book import Rulebook
from webapp.games.merits.game import GAME as MERITS
from webapp.games.pulp.game import GAME as PULP
from webapp.games.trine.game import GAME as TRINE

GAMES = (TRINE, MERITS, PULP)
BOOK = Rulebook(GAMES)
