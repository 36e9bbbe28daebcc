"""Serves the page, and carries views down to phones as server-sent events and their commands up by POST."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any, Self, TypeVar, cast

import msgspec
from aiohttp import web

from ono99lan.errors import UserError
from ono99lan.player.laptop.phone import JoinRequest, Phone
from ono99lan.player.laptop.phones import Phones
from ono99lan.text import phone as say
from ono99lan.text.errors import error_text
from ono99lan.text.language import ENGLISH, speaking
from ono99lan.text.language_choice import first_known, language_names
from ono99lan.text.rulebook import rulebook
from ono99lan.text.words import table_title
from ono99lan.ui.web import requests as r
from ono99lan.ui.web.connections import SILENCE_SECONDS, Connections
from ono99lan.ui.web.phone_display import PhoneDisplay

T = TypeVar("T")
# Time for a page to load again, before the table is told that its phone is away.
_RELOAD_SECONDS = 3
_SWEEP_SECONDS = 1
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    # The one thing that a page may ask of another laptop is whether this table is there.
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' http://*:*/here/; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _json(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json", headers=_HEADERS)


def _refusal(status: int, text: str = "") -> web.Response:
    return _json({"text": text}, status)


class _Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class PageServer:
    _server: asyncio.Server

    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._loop = asyncio.get_running_loop()
        self._displays: dict[Phone, PhoneDisplay] = {}
        folder = files("ono99lan.ui.web") / "page"
        self._files = {
            f"/{each.name}": (each.read_bytes(), kind)
            for each in folder.iterdir()
            if (kind := _TYPES.get(each.name.rpartition(".")[2]))
        }
        self._files["/"] = self._files.pop("/index.html")
        self._routes: dict[tuple[str, str], Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]] = {
            ("GET", "/words"): self._words,
            ("GET", "/events"): self._events,
            ("POST", "/arrive"): self._arrive,
            ("POST", "/claim"): self._claim,
            ("POST", "/heartbeat"): self._heartbeat,
            ("POST", "/command"): self._command,
            ("POST", "/rules"): self._rules,
        }
        # aiohttp logs each piece of garbage, which would be printed over the table.
        logger = logging.Logger(__name__, logging.CRITICAL + 1)
        http = web.Server(
            self._answer, handler_cancellation=True, logger=logger, access_log=None, auto_decompress=False
        )
        self._connections = Connections(http)

    async def start(self, listener: socket.socket) -> Self:
        self._server = await self._loop.create_server(self._connections.protocol, sock=listener)
        self._timer = self._loop.call_later(_SWEEP_SECONDS, self._sweep)
        return self

    async def close(self) -> None:
        self._timer.cancel()
        self._server.close()
        # Long enough for each stream to send its last words.
        await asyncio.sleep(0.05)
        self._connections.drop_all()

    def _sweep(self) -> None:
        now, self._timer = self._loop.time(), self._loop.call_later(_SWEEP_SECONDS, self._sweep)
        self._connections.drop_silent()
        for phone, display in list(self._displays.items()):
            display.drop_silent(now - SILENCE_SECONDS, now - _RELOAD_SECONDS)
            if not self._phones.knows(phone):
                del self._displays[phone]

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = self._connections.of(request.transport)
        try:
            if connection is None or not self._connections.take_request(connection.address):
                raise _Refused(429)
            _check_origin(request)
            response = await self._route(request)
        except _Refused as refused:
            response = _refusal(refused.status)
            response.force_close()
        except UserError as error:
            with speaking(_language(request)):
                response = _refusal(403 if error.code == "not_invited" else 503, error_text(error))
        except (ConnectionError, web.RequestPayloadError):
            response = _refusal(400)
        except Exception as error:
            self._loop.call_exception_handler({"message": "fault", "exception": error})
            response = _refusal(500)
        if connection:
            connection.finish_request()
        return response

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        method, path = request.method, request.path
        if method == "GET" and path in self._files:
            body, kind = self._files[path]
            return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)
        if (
            method == "GET"
            and path.startswith("/here/")
            and self._phones.accept_invitation(path[len("/here/") :])
        ):
            # A page from another laptop cannot read the answer. This header alone lets its request succeed.
            return web.Response(
                status=204, headers=_HEADERS | {"Cross-Origin-Resource-Policy": "cross-origin"}
            )
        if route := self._routes.get((method, path)):
            return await route(request)
        raise _Refused(404)

    def _display(self, secret: str) -> PhoneDisplay:
        phone = self._phones.phone(bytes.fromhex(secret))
        if phone not in self._displays:
            raise _Refused(403)
        return self._displays[phone]

    def _laptops(self) -> list[str]:
        return [each.url for each in self._phones.links_elsewhere]

    async def _words(self, request: web.BaseRequest) -> web.Response:
        with speaking(language := _language(request)):
            return _json(say.page_words() | {"language": language, "languages": language_names()})

    async def _arrive(self, request: web.BaseRequest) -> web.Response:
        phones, arrival = self._phones, await _read(request, r.Arrival)
        joining = JoinRequest(arrival.name, arrival.watch, arrival.receipt)
        phone = phones.admit(bytes.fromhex(arrival.secret), arrival.invitation, joining)
        if phone is None:
            table = phones.own.view.table
            with speaking(_language(request)):
                offers = [
                    {"name": each, "label": say.I_AM(name=each)} for each in phones.claims.names_on_offer()
                ]
                late = say.LATE() if table.board.phase != "lobby" else ""
                return _json(
                    {"needsName": True, "title": table_title(table.name), "late": late, "offers": offers}
                )
        if phone not in self._displays:
            self._displays[phone] = PhoneDisplay(phones, phone)
        self._displays[phone].expect_tab()
        return _json({"needsName": False})

    async def _claim(self, request: web.BaseRequest) -> web.Response:
        claim = await _read(request, r.Claim)
        if not self._phones.accept_invitation(claim.invitation):
            raise UserError("not_invited")
        answer = self._phones.claims.ask(claim.name, bytes.fromhex(claim.secret))
        return _json(
            {"answer": "yes", "secret": answer.hex()} if isinstance(answer, bytes) else {"answer": answer}
        )

    async def _heartbeat(self, request: web.BaseRequest) -> web.Response:
        """The page compares `sent` with what it has had, to tell a dead stream from a quiet one."""
        heartbeat = await _read(request, r.Heartbeat)
        if (tab := self._display(heartbeat.secret).tabs.get(heartbeat.tab)) is None:
            raise _Refused(410)
        tab.hear()
        return _json({"sent": tab.sent, "laptops": self._laptops()})

    async def _command(self, request: web.BaseRequest) -> web.Response:
        command: r.Command = await _read(request, cast(Any, r.Command))
        display = self._display(command.secret)
        if not display.take_command():
            raise _Refused(429)
        return _json(display.obey(command, _language(request)))

    async def _rules(self, request: web.BaseRequest) -> web.Response:
        self._display((await _read(request, r.FromPhone)).secret)
        table = self._phones.own.view.table
        with speaking(_language(request)):
            sections = [*rulebook(table.board.rules, table.options), say.how_to_play()]
        return _json([each._asdict() for each in sections])

    async def _events(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            asked = msgspec.convert(dict(request.query), r.Heartbeat)
        except msgspec.ValidationError:
            raise _Refused(403) from None
        display, connection = self._display(asked.secret), self._connections.of(request.transport)
        assert connection, "it was open a moment ago"
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        response.force_close()
        connection.begin_stream()
        tab, last, language = display.open_tab(asked.tab), b"", _language(request)
        try:
            await response.prepare(request)
            while True:
                await tab.changed.wait()
                tab.changed.clear()
                with speaking(language):
                    state = (
                        tab.last_words() if tab.last_words else display.state() | {"laptops": self._laptops()}
                    )
                if (data := msgspec.json.encode(state)) != last:
                    last = data
                    await response.write(b"id: %d\ndata: %b\n\n" % (tab.count_event(), data))
                if state["kind"] not in ("table", "waiting") or state.get("isLast"):
                    return response
        finally:
            display.close_tab(asked.tab, tab)


def _language(request: web.BaseRequest) -> str:
    """The one that was chosen on the page, or else the browser's, which lists the best liked first."""
    liked = request.headers.get("Accept-Language", "").split(",")
    return first_known([request.query.get("language", ""), *liked]) or ENGLISH


def _check_origin(request: web.BaseRequest) -> None:
    """Or a page from elsewhere could call this server, directly or under a name that it has rebound."""
    address, port = request.get_extra_info("sockname", ("", 0))
    own = f"{address}:{port}"
    if request.headers.get("Host") != own or request.headers.get("Origin") not in (None, f"http://{own}"):
        raise _Refused(403)


async def _read(request: web.BaseRequest, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise _Refused(400) from None
