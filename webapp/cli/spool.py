"""A request's body or a reply, on its way between a slow client and the application."""

import io
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

PIECE_BYTES = 64 * 1024


class Spool:
    """In memory while it is small, and then in a temporary file. On a full disk it goes back to memory."""

    def __init__(self) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self.size = 0
        self.on_disk = False

    def add(self, piece: bytes) -> None:
        if self.size <= PIECE_BYTES < self.size + len(piece):
            self._move_to_disk()
        try:
            if self._file.write(piece) < len(piece):
                raise OSError("The disk is full.")
        except OSError:
            self._move_to(io.BytesIO())
            self._file.write(piece)
        self.size += len(piece)

    def _move_to_disk(self) -> None:
        with suppress(OSError):
            self._move_to(TemporaryFile(buffering=0))  # noqa: SIM115 - `close` closes it

    def _move_to(self, other: IO[bytes]) -> None:
        if other.write(self.rewound().read(self.size)) < self.size:
            other.close()
            return
        self._file.close()
        self._file, self.on_disk = other, not isinstance(other, io.BytesIO)

    def rewound(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        self._file.close()
