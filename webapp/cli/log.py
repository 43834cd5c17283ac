"""The server's log is its standard error, and no key may reach it."""

import logging
import re
import sys
from typing import Any, TextIO

_SECRETS = re.compile(
    r"""
    (?: (?<=/seat/) | (?<=/join/) | (?<=bearer\ ) ) [\w%-]{16,}
    | (?<![\w-]) (?=[\w-]*(?-i:[A-Z])) [\w-]{32} (?![\w-])  # A seat's key on its own.
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


class _WithoutKeys:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(_SECRETS.sub("[hidden]", text))

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def keep_keys_out_of_the_log() -> None:
    """At the stream itself, since Flask, gevent and Python's tracebacks each write there in their own way."""
    sys.stderr = _WithoutKeys(sys.stderr)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
