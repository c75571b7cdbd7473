"""Keeps other sites out of a server that has no passwords, and limits what it is sent."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 1 << 20
MAX_SOCKET_MESSAGE = 4096

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """A foreign Host is how a renamed site reaches loopback, and a foreign Origin how any other does."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        endings = [f":{port}", ""] if port == 80 else [f":{port}"]
        self._hosts = {name + ending for name in ("127.0.0.1", "localhost") for ending in endings}

    def _objection(self, headers: Headers) -> tuple[int, str] | None:
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        if host not in self._hosts:
            return 403, "this server answers only as localhost"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "this server answers only its own pages"
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, "a request must state its length"
        if int(length) > MAX_BODY:
            return 413, f"a request can be at most {MAX_BODY >> 20} MB long"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        objection = None if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        if objection is None:
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": objection[1]}, objection[0])(scope, receive, send_guarded)
