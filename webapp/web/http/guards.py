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

from webapp.engine.refusal import Forbidden, Refusal
from webapp.play.errors import TooMany
from webapp.web.http.access import options

WRONG_KEYS = RateLimitItemPerMinute(60)
WRONG_PASSWORDS = RateLimitItemPerMinute(10)
MAX_FORM_FIELDS = 10_000
MAX_COUNTED = 4096


class _Counts(MemoryStorage):
    """Past its size it forgets the oldest count, so that many addresses cannot fill the memory."""

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        if key not in self.storage and len(self.storage) >= MAX_COUNTED:
            self.clear(next(iter(self.storage)))
        return super().incr(key, expiry, amount)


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


def _check_form() -> None:
    """Werkzeug counts the fields of a multipart form only."""
    if (
        request.blueprint != "api"
        and request.mimetype == "application/x-www-form-urlencoded"
        and request.get_data().count(b"&") >= MAX_FORM_FIELDS
    ):
        raise Refusal(f"A form can have at most {MAX_FORM_FIELDS:,} fields.")


def register(app: Flask) -> None:
    """Call it before CSRF protection is added, since that reads the form."""
    app.before_request(_check_form)
    app.request_class = _LimitedRequest
    app.extensions["scarbook.rates"] = FixedWindowRateLimiter(_Counts())


def _rates() -> FixedWindowRateLimiter:
    found: FixedWindowRateLimiter = current_app.extensions["scarbook.rates"]
    return found


def _address() -> str:
    """Behind a proxy it is whatever a header says, so it is cut short."""
    return str(request.remote_addr)[:64]


def _too_many(what: str) -> TooMany:
    return TooMany(f"Too many tries: the limit is {what} a minute from one address. Wait a minute.", 60)


def count_wrong_key() -> None:
    """Only a key that has already failed is counted, so a neighbour's guesses never lock out a valid one."""
    if "key" in g and not g.key:
        return  # No key at all is not a guess.
    if not _rates().hit(WRONG_KEYS, "key", _address()):
        raise _too_many(f"{WRONG_KEYS.amount} wrong keys")


def count_wrong_keys(count: int) -> bool:
    """Counts several that came together, and says whether the address was still within its limit."""
    within = _rates().test(WRONG_KEYS, "key", _address())
    if count:
        _rates().hit(WRONG_KEYS, "key", _address(), cost=count)
    return within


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
    address, wanted, most = _address(), options().table_password, options().tables_per_hour
    if wanted:
        _check_password(password, wanted, address)
    if most and not _rates().hit(RateLimitItemPerHour(most), "table", address):
        raise TooMany(f"The limit on new tables from one address is {most} an hour. Try again later.", 3600)
