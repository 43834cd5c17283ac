"""What a host needs: a health check, and living behind a proxy that speaks HTTPS."""

from functools import cache

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.store.errors import Unavailable
from webapp.web.http.access import host, over_https
from webapp.web.http.options import Options
from webapp.web.openapi.operations import Caller, Operation
from webapp.web.openapi.replies import Health


class _Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        # Flask would make it anew for every request.
        self.get_signing_serializer = cache(super().get_signing_serializer)  # type: ignore[method-assign]

    def get_cookie_secure(self, app: Flask) -> bool:
        return over_https()


@Operation("getHealth", "Ask whether the server is ready.", Health, caller=Caller.ANYONE, other_replies={503: Health})
def _health() -> ResponseReturnValue:
    try:
        host().database.secret_key()
    except Unavailable as error:
        return Health(ready=False, detail=str(error)), 503
    return Health(ready=True)


def register(app: Flask, options: Options) -> None:
    app.add_url_rule("/healthz", "health", _health)
    app.session_interface = _Sessions()
    # The token is the protection. Comparing the referrer as well fails behind a proxy that rewrites the host.
    app.config["WTF_CSRF_SSL_STRICT"] = False
    if options.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=options.proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]
