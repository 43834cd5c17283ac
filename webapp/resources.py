"""Where the templates, static files and data are, in a checkout and once installed."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "bundled").is_dir()

ROOT = _PACKAGE / "bundled" if _INSTALLED else _PACKAGE.parent
TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
RULES_TEXT = ROOT / "docs" / "rules.md"
COMMAND = "scarbook" if _INSTALLED else "uv run --no-dev scarbook"
EXAMPLE_TABLE = _PACKAGE / "games" / "example.json"


def default_data_folder() -> Path:
    # An upgrade deletes an installed package's own folder.
    return user_data_path("scarbook", appauthor=False) if _INSTALLED else ROOT / "instance"
