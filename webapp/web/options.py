"""How this server was started."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    data: Path
    lan: bool = False
    base_url: str | None = None
