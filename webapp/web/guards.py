"""What stands between strangers and a public host. Rates are counted for each address, in this process."""

from hmac import compare_digest
from io import BytesIO
from typing import IO

from flask import Flask, Request, current_app, g, request
from limits import RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import cached_property
from werkzeug.wsgi import LimitedStream

from webapp.play.errors import Forbidden, TooMany
from webapp.web.access import options

WRONG_KEYS = RateLimitItemPerMinute(60)
WRONG_PASSWORDS = RateLimitItemPerMinute(10)


class _LimitedRequest(Request):
    @cached_property
    def stream(self) -> IO[bytes]:
        """Werkzeug cuts a chunked body off at the limit without a word. This refuses it."""
        limit = self.max_content_length
        if limit is None or self.content_length is not None or not self.environ.get("wsgi.input_terminated"):
            return super().stream
        body = LimitedStream(self.input_stream, limit + 1, is_max=True).readall()
        if len(body) > limit:
            raise RequestEntityTooLarge
        return BytesIO(body)


def register(app: Flask) -> None:
    app.request_class = _LimitedRequest
    app.extensions["scarbook.rates"] = FixedWindowRateLimiter(MemoryStorage())


def _rates() -> FixedWindowRateLimiter:
    found: FixedWindowRateLimiter = current_app.extensions["scarbook.rates"]
    return found


def _too_many(what: str) -> TooMany:
    return TooMany(f"Too many tries: the limit is {what} a minute from one address. Wait a minute.")


def count_wrong_key() -> None:
    """Only a key that has already failed is counted, so a neighbour's guesses never lock out a valid one."""
    if "key" in g and not g.key:
        return  # No key at all is not a guess.
    if not _rates().hit(WRONG_KEYS, "key", str(request.remote_addr)):
        raise _too_many(f"{WRONG_KEYS.amount} wrong keys")


def _check_password(given: str | None, wanted: str, address: str) -> None:
    # A password can be guessed, unlike a key, so past the limit even the right one has to wait.
    if not _rates().test(WRONG_PASSWORDS, "password", address):
        raise _too_many(f"{WRONG_PASSWORDS.amount} wrong passwords")
    if not given:
        raise Forbidden("Making a table here needs this server's password.")
    if not compare_digest(given.encode(errors="replace"), wanted.encode(errors="replace")):
        _rates().hit(WRONG_PASSWORDS, "password", address)
        raise Forbidden("That is not this server's password for making tables.")


def admit_new_table(password: str | None) -> None:
    """Raises `Forbidden` for a missing or wrong password, and `TooMany` past a rate. Each admission is counted."""
    address, wanted, most = str(request.remote_addr), options().table_password, options().tables_per_hour
    if wanted:
        _check_password(password, wanted, address)
    if most and not _rates().hit(RateLimitItemPerHour(most), "table", address):
        raise TooMany(f"The limit on new tables from one address is {most} an hour. Try again later.")
