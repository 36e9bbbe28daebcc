"""Serves the page, and carries views down to phones as server-sent events and their commands up by POST."""

import asyncio
import base64
import contextlib
import hashlib
import html
import logging
import socket
from importlib.resources import files
from typing import Self, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from ono99lan.errors import UserError
from ono99lan.player.laptop.phone import JoinRequest, Phone
from ono99lan.player.laptop.phones import Phones
from ono99lan.text.errors import error_text
from ono99lan.text.language import ENGLISH, Language, _, for_a_page
from ono99lan.text.language_choice import first_known
from ono99lan.text.rulebook import rulebook
from ono99lan.text.words import table_title
from ono99lan.ui.web import requests as r
from ono99lan.ui.web.connections import SILENCE_SECONDS, Connections
from ono99lan.ui.web.phone_state import phone_state
from ono99lan.ui.web.review_state import choice_state
from ono99lan.ui.web.table_state import invitation_state, options_state, people_state, question_state
from ono99lan.ui.web.tabs import Tabs
from ono99lan.ui.web.words import HOW_TO_TAP, TOO_OLD, page_words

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


def _json(request: web.Request, value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value, enc_hook=_language(request).render)
    return web.Response(body=body, status=status, content_type="application/json", headers=_HEADERS)


class PageServer:
    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._loop = asyncio.get_running_loop()
        self._tabs: dict[Phone, Tabs] = {}
        self._files = {
            each.name: (each.read_bytes(), kind)
            for each in (files("ono99lan.ui.web") / "page").iterdir()
            if (kind := _TYPES.get(each.name.rpartition(".")[2]))
        }

    async def start(self, listener: socket.socket) -> Self:
        app = web.Application(middlewares=[self._guard])
        posts = (
            self._arrive,
            self._heartbeat,
            self._command,
            self._rules,
            self._people,
            self._options,
            self._invitation,
            self._choice,
        )
        app.add_routes([web.post(f"/{each.__name__.lstrip('_')}", each) for each in posts])
        gets = {
            "/words": self._words,
            "/events": self._events,
            "/here/{given}": self._here,
            "/{name:.*}": self._file,
        }
        app.add_routes([web.get(path, each, allow_head=False) for path, each in gets.items()])
        # aiohttp logs each piece of garbage, which would be printed over the table.
        logger = logging.Logger(__name__, logging.CRITICAL + 1)
        runner = web.AppRunner(
            app, handler_cancellation=True, logger=logger, access_log=None, auto_decompress=False
        )
        await runner.setup()
        assert runner.server, "it has been set up"
        self._connections = Connections(runner.server)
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
        for phone, tabs in list(self._tabs.items()):
            tabs.drop_silent(now - SILENCE_SECONDS, now - _RELOAD_SECONDS)
            if not self._phones.knows(phone):
                del self._tabs[phone]

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep a request within the limits, and answer every error without a traceback."""
        connection, response = self._connections.of(request.transport), web.StreamResponse()
        try:
            if connection is None or not self._connections.take_request(connection.address):
                raise web.HTTPTooManyRequests
            _check_origin(request)
            response = await handler(request)
        except UserError as error:
            response = _json(
                request, {"text": error_text(error)}, 403 if error.code == "not_invited" else 503
            )
        except (
            web.HTTPException,
            msgspec.DecodeError,
            UnicodeDecodeError,
            RecursionError,
            ConnectionError,
            web.RequestPayloadError,
        ) as error:
            response = _json(
                request, {"text": ""}, error.status if isinstance(error, web.HTTPException) else 400
            )
            response.force_close()
        except Exception as error:
            self._loop.call_exception_handler({"message": "fault", "exception": error})
            response = _json(request, {"text": ""}, 500)
        if connection:
            connection.finish_request()
        return response

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"] or "index.html") not in self._files:
            raise web.HTTPNotFound
        body, kind = self._files[name]
        if kind != "text/html":
            return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)
        page = body.decode().replace(TOO_OLD.english, html.escape(_language(request).render(TOO_OLD())))
        # Its one inline script has to run even if no other file arrives, and is allowed by its hash.
        script = page.partition("<script>")[2].partition("</script>")[0].replace("\r\n", "\n")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy = f"{_HEADERS['Content-Security-Policy']}; script-src 'self' 'sha256-{digest}'"
        return web.Response(
            text=page, content_type=kind, headers=_HEADERS | {"Content-Security-Policy": policy}
        )

    async def _here(self, request: web.Request) -> web.Response:
        if not self._phones.accept_invitation(request.match_info["given"]):
            raise web.HTTPNotFound
        # A page from another laptop cannot read the answer. This header alone lets its request succeed.
        return web.Response(status=204, headers=_HEADERS | {"Cross-Origin-Resource-Policy": "cross-origin"})

    def _tabs_of(self, sender: r.FromPhone) -> Tabs:
        phone = self._phones.phone(bytes.fromhex(sender.secret))
        if phone not in self._tabs:
            raise web.HTTPForbidden
        return self._tabs[phone]

    def _take_ticket(self, ticket: str) -> tuple[Tabs, str]:
        for tabs in self._tabs.values():
            if (name := tabs.take_ticket(ticket)) is not None:
                return tabs, name
        raise web.HTTPForbidden

    def _laptops(self) -> list[str]:
        return [each.url for each in self._phones.links_elsewhere]

    async def _words(self, request: web.Request) -> web.Response:
        return _json(request, page_words(_language(request)))

    async def _arrive(self, request: web.Request) -> web.Response:
        phones, arrival = self._phones, await _read(request, r.Arrival)
        # A television has no name, and is hard to type on.
        name = arrival.name or (_language(request).render(_("Watcher")) if arrival.watch else "")
        joining = JoinRequest(name, arrival.watch, arrival.receipt)
        phone = phones.admit(bytes.fromhex(arrival.secret), arrival.invitation, joining)
        if phone is None:
            table = phones.own.view.table
            late = (
                ""
                if table.board.phase == "lobby"
                else _("The match has begun. You watch until the host deals you in.")
            )
            return _json(request, {"needsName": True, "title": table_title(table.name), "late": late})
        if phone not in self._tabs:
            self._tabs[phone] = Tabs(phone)
        return _json(request, {"needsName": False, "ticket": self._tabs[phone].expect(arrival.tab)})

    async def _heartbeat(self, request: web.Request) -> web.Response:
        """Answer with how much was `sent`, by which the page tells a dead stream from a quiet one."""
        heartbeat = await _read(request, r.Heartbeat)
        if (tab := self._tabs_of(heartbeat).by_name.get(heartbeat.tab)) is None:
            raise web.HTTPGone
        tab.hear()
        return _json(request, {"sent": tab.sent, "laptops": self._laptops()})

    async def _command(self, request: web.Request) -> web.Response:
        sent = await _read(request, r.Command)
        command, tabs = sent.read(), self._tabs_of(sent)
        if not tabs.take_command():
            raise web.HTTPTooManyRequests
        question = tabs.phone.do(command)
        return _json(request, {"question": question_state(question)} if question else {})

    async def _people(self, request: web.Request) -> web.Response:
        """List who is here. Only a page that shows the list asks, for it is long and changes at each move."""
        seat = self._tabs_of(await _read(request, r.FromPhone)).phone.last_seat
        return _json(request, people_state(seat) if seat else [])

    async def _options(self, request: web.Request) -> web.Response:
        seat = self._tabs_of(await _read(request, r.FromPhone)).phone.last_seat
        return _json(request, options_state(seat) if seat else [])

    async def _invitation(self, request: web.Request) -> web.Response:
        self._tabs_of(await _read(request, r.FromPhone))
        return _json(request, invitation_state(self._phones.links))

    async def _choice(self, request: web.Request) -> web.Response:
        wanted = await _read(request, r.ChoiceWanted)
        review = self._tabs_of(wanted).phone.review
        if not review or not 0 <= wanted.index < len(review.decisions):
            raise web.HTTPNotFound
        return _json(request, choice_state(review, wanted.index))

    async def _rules(self, request: web.Request) -> web.Response:
        self._tabs_of(await _read(request, r.FromPhone))
        table = self._phones.own.view.table
        return _json(
            request, [each._asdict() for each in (*rulebook(table.board.rules, table.options), HOW_TO_TAP)]
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        tabs, name = self._take_ticket(request.query.get("ticket", ""))
        connection = self._connections.of(request.transport)
        assert connection, "it was open a moment ago"
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        response.force_close()
        connection.begin_stream()
        tab, last, encode = (
            tabs.open(name),
            b"",
            msgspec.json.Encoder(enc_hook=_language(request).render).encode,
        )
        try:
            await response.prepare(request)
            while True:
                tab.changed.clear()
                state = tab.last_words or phone_state(tabs.phone, self._phones.own) | {
                    "laptops": self._laptops()
                }
                if (data := encode(state)) != last:
                    last = data
                    await response.write(b"id: %d\ndata: %b\n\n" % (tab.count_event(), data))
                if state["kind"] not in ("table", "waiting") or state.get("isLast"):
                    return response
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(
                        tabs.phone.seat.presentation_lasts if tabs.phone.seat else None
                    ):
                        await tab.changed.wait()
        finally:
            tabs.close(name, tab)


def _language(request: web.Request) -> Language:
    """Find the one that was chosen on the page, or else the browser's, which lists the best liked first."""
    liked = request.headers.get("Accept-Language", "").split(",")
    return for_a_page(first_known([request.query.get("language", ""), *liked]) or ENGLISH)


def _check_origin(request: web.Request) -> None:
    """Refuse a page from elsewhere, which could call this server under a name that it has rebound."""
    address, port = request.get_extra_info("sockname", ("", 0))
    own = f"{address}:{port}"
    if request.headers.get("Host") != own or request.headers.get("Origin") not in (None, f"http://{own}"):
        raise web.HTTPForbidden


async def _read(request: web.Request, kind: type[T]) -> T:
    return msgspec.json.decode(await request.read(), type=kind)
