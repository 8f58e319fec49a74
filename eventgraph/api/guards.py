"""Who may ask, and how much they may send."""

import base64
import hmac
import ipaddress
import re
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eventgraph.api.limits import Limits

_HOST = re.compile(r"(?:\[(.+)\]|([^:]+))(?::[0-9]*)?")
_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Swagger UI is the one page with a script.
_DOCS_POLICY = "default-src 'self' 'unsafe-inline' data:; base-uri 'none'; frame-ancestors 'none'"
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    """With no token, a request must be addressed to this machine, or any web page could reach it through DNS."""

    def __init__(self, app: ASGIApp, token: str | None, limits: Limits) -> None:
        self._app, self._token, self._limits = app, token, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._limits.body_bytes:
                raise self._too_large()
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _DOCS_POLICY if scope["path"] == "/docs" else _POLICY
                MutableHeaders(scope=message).update(_HEADERS | {"Content-Security-Policy": policy})
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["method"])
        app = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers) if refusal else self._app
        return await app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, headers: Headers, method: str) -> HTTPException | None:
        host = _HOST.fullmatch(headers.get("host", ""))
        if not (host and (self._token or is_loopback(host[1] or host[2]))):
            return HTTPException(400, "The Host header must be localhost or a loopback address.")
        is_a_followed_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        # Browsers say where a request comes from in the one header only to localhost and over TLS.
        is_own_origin = headers.get("origin", f"//{host[0]}").endswith(f"//{host[0]}")
        site = headers.get("sec-fetch-site", "none" if is_own_origin else "cross-site")
        if site not in ("none", "same-origin") and not is_a_followed_link:
            return HTTPException(403, "Another site's pages cannot use this server.")
        if self._token and not hmac.compare_digest(_credential(headers), self._token.encode()):
            detail = "This server needs its token, as a bearer token or as the password for any name."
            return HTTPException(401, detail, {"WWW-Authenticate": 'Basic realm="eventgraph", charset="UTF-8"'})
        length = headers.get("content-length", "")
        return self._too_large() if length.isdecimal() and float(length) > self._limits.body_bytes else None

    def _too_large(self) -> HTTPException:
        return HTTPException(413, f"The body is over the limit of {self._limits.body_bytes:,} bytes.")


def _credential(headers: Headers) -> bytes:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(given).partition(b":")[2]
    return given.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
