"""The phones' server, on loopback, against all that is not a phone."""

import contextlib
import http.client
import json
import re
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ono99lan.player.laptop.phones import MOST_PHONES
from ono99lan.player.offers.specs import SPECS
from ono99lan.ui.web import connections
from ono99lan.ui.web import tabs as tab_limits
from tools.harness.needs import need_loopback_addresses
from tools.harness.program import Program, statuses, wait_until

BO, NOBODY = "b0" * 32, "00" * 32


class Laptop:
    def __init__(self):
        self.game = Program("host", "--phones", "--port", 0, "--pace", 0, "--name", "Ann")
        link = urlsplit(self.game.hear("phones")["url"])
        self.host, self.port, self.invitation = link.netloc, link.port, link.fragment
        self.sockets = []

    def request(self, path, body=None, source="127.0.0.1", **headers):
        link = http.client.HTTPConnection(self.host, timeout=30, source_address=(source, 0))
        data = json.dumps(body) if isinstance(body, dict) else body
        link.request("GET" if body is None else "POST", path, data, headers)
        self.sockets.append(link.sock)
        return link.getresponse()

    def post(self, path, **body):
        answer = self.request(path, {"secret": BO} | body)
        return answer.status, json.load(answer)

    def raw(self, data, source="127.0.0.2"):
        self.sockets.append(link := socket.create_connection(("127.0.0.1", self.port), 30, (source, 0)))
        with contextlib.suppress(ConnectionError):
            link.sendall(data)
        return link

    def stream(self, tab="1"):
        self.ticket = self.post("/arrive", invitation=self.invitation, name="Bo", tab=tab)[1]["ticket"]
        return self.request(f"/events?ticket={self.ticket}")

    def deal(self):
        stream = self.stream()
        self.game.until(lambda view: len(view["players"]) == 2)
        self.game.type("start")
        return stream, next(each for each in states(stream) if each.get("hand"))


def states(stream):
    return (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))


def last_words(link):
    """All that it is sent before it is closed."""
    said = b""
    with contextlib.suppress(ConnectionError):
        while data := link.recv(65536):
            said += data
    return said


@pytest.fixture
def laptop(home):
    laptop = Laptop()
    yield laptop
    laptop.game.type("close")
    assert laptop.game.wait_for_exit() == (0, "") and not (home / "faults.log").exists()
    for each in laptop.sockets:
        each.close()


def test_what_is_wrong_is_refused_and_changes_nothing(laptop):
    _stream, state = laptop.deal()
    ask, play = laptop.request, {"secret": BO, "do": "PlayCard", "arguments": {"move": "7"}}
    here = f"/here/{laptop.invitation}"
    assert (ask("/").status, ask("/", Origin=f"http://{laptop.host}").status, ask(here).status) == (
        200,
        200,
        204,
    )
    foreign = [{"Host": f"evil.example:{laptop.port}"}, {"Host": "127.0.0.1"}, {"Origin": "null"}]
    foreign += [{"Origin": "http://evil.example"}, {"Origin": f"http://{laptop.host}.evil.example"}]
    for headers in foreign:
        assert {ask(path, body, **headers).status for path, body in (("/", None), ("/command", play))} == {
            403
        }
    paths = ["/../server.py", "/%2e%2e/server.py", "//etc/passwd", "/page/main.js", "/here/wrong", "/command"]
    assert {ask(path).status for path in paths} == {404}
    stranger = {"secret": NOBODY, "tab": "1", "name": "Bo", "invitation": "wrong", "do": "BeReady"}
    assert {
        ask(path, stranger).status
        for path in ("/arrive", "/options", "/invitation", "/heartbeat", "/command", "/rules", "/people")
    } == {403}
    assert {
        ask(f"/events?{query}").status
        for query in ("", f"secret={BO}&tab=1", "ticket=%ff", f"ticket={laptop.ticket}")
    } == {403}
    orders = [play | {"do": each.id} for each in SPECS.values() if not each.is_for_phones]
    garbage = [
        b"",
        b"\xff\xfe",
        b"[" * 4000,
        b'{"secret": "\\ud800"}',
        play | {"arguments": {"move": 7}},
        play | {"secret": f"{BO}\n"},
    ]
    assert {ask("/command", body).status for body in orders + garbage} == {400}
    old = {"move": state["hand"][0]["card"], "turn": [0, *state["turn"][1:]]}
    assert laptop.post("/command", **play | {"arguments": old}) == (200, {})
    assert laptop.post("/command", do="SendChat", arguments={"text": "a\x1b[2J\u202eb"})[0] == 200
    assert laptop.game.hear("said")["words"] == "a[2Jb"
    assert (laptop.game.view["move"], statuses(laptop.game.view)) == (0, ["here"] * 2)


def test_a_phone_is_sent_its_own_cards_and_no_others(laptop):
    _, state = laptop.deal()

    def cards_in(value):
        if isinstance(value, dict):
            return [value["card"]] if "card" in value else cards_in(list(value.values()))
        return [card for each in value for card in cards_in(each)] if isinstance(value, list) else []

    assert cards_in(state) == [each["card"] for each in state["hand"]] and len(state["hand"]) == 4


def test_floods_and_slow_clients_are_dropped_while_the_match_goes_on(laptop):
    need_loopback_addresses()
    stream, _ = laptop.deal()
    head = f"POST /command HTTP/1.1\r\nHost: {laptop.host}\r\nContent-Length: ".encode()
    assert b" 400 " in last_words(laptop.raw(b"\x16\x03\x01garbage\r\n\r\n"))
    assert b" 413 " in last_words(laptop.raw(head + b"9000\r\n\r\n" + bytes(9000)))
    idle = [laptop.raw(b"", "127.0.0.4") for _ in range(connections.CONNECTIONS_PER_ADDRESS + 1)]
    assert last_words(idle[0]) == b"" and laptop.request("/", source="127.0.0.4").status == 200
    crowd = [laptop.raw(b"", f"127.0.1.{1 + number % 4}") for number in range(connections.CONNECTIONS + 1)]
    assert last_words(crowd[0]) == b"" and laptop.post("/heartbeat", tab="1")[0] == 200
    slow = [laptop.raw(data, "127.0.0.3") for data in (b"", b"GET / HT", head + b"50\r\n\r\n{")]
    link = http.client.HTTPConnection(laptop.host, source_address=("127.0.0.5", 0))

    def status(path, body=None):
        link.request("POST" if body else "GET", path, body)
        answer = link.getresponse()
        return answer.read() and answer.status

    assert 429 in (status("/icon.svg") for _ in range(100 * connections.REQUEST_BURST))
    link = http.client.HTTPConnection(laptop.host, source_address=("127.0.0.6", 0))
    mute = json.dumps({"secret": BO, "do": "SetMute", "arguments": {"name": "Nobody", "muted": True}})
    assert 429 in (status("/command", mute) for _ in range(2 * tab_limits.COMMAND_BURST))
    laptop.game.type("say still here")
    assert any("still here" in str(each["log"]) for each in states(stream))
    assert [last_words(each) for each in slow] == [b""] * 3
    # With no heartbeat, an open stream does not keep a phone at the table.
    assert list(states(stream))[-1]["kind"] == "lost"
    wait_until(lambda: statuses(laptop.game.view) == ["here", "away"])


def test_a_laptop_with_no_network_says_that_no_phone_can_reach_it(laptop):
    assert laptop.game.events("phones")[0]["text"].startswith("This computer is on no network")


def test_the_oldest_of_too_many_tabs_gives_way(laptop):
    first, _ = laptop.deal()
    tabs = [laptop.stream(f"tab{number}") for number in range(tab_limits.TABS)]
    assert list(states(first))[-1]["kind"] == "elsewhere" and all(next(states(each))["hand"] for each in tabs)


def test_the_limits_are_those_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "phones.md").read_text("utf-8").partition("## Limits")[2]
    values = re.findall(r"\d+", " ".join(re.findall(r"^\|.*?\|(.*?)\|", manual, re.M)).replace(",1", "1"))
    assert [*map(int, values[:-1])] == [
        MOST_PHONES, tab_limits.TABS, connections.CONNECTIONS, connections.CONNECTIONS_PER_ADDRESS,
        connections.REQUEST_BURST, connections.REQUESTS_PER_SECOND, tab_limits.COMMAND_BURST,
        tab_limits.COMMANDS_PER_SECOND, connections.REQUEST_BYTES, connections.SILENCE_SECONDS,
    ]  # fmt: skip
