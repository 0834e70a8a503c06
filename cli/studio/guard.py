"""Keeping other sites out. A page elsewhere can make a browser call a port on this machine."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses a foreign Host, as in DNS rebinding, and any request that another site set off."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        ports = [":80", ""] if port == 80 else [f":{port}"]  # A browser leaves out port 80.
        self._hosts = [name + port for name in ("127.0.0.1", "localhost") for port in ports]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"])
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_guarded)

    def _refusal(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"foreign Host; ask for http://{self._hosts[0]}"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "foreign Origin; only the studio's own page may call it from a browser"
        # Images and links carry no Origin. Another site may link to the page, and to nothing else.
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/":
            return "foreign site; only the studio's own page may call it from a browser"
        return None
