"""The baselines: the least program that does the same with the same library."""

import sys

SERVICE = "_bare._tcp.local."


def screen():
    from prompt_toolkit.application import Application
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    keys, pressed = KeyBindings(), []
    keys.add("right")(pressed.append)
    line = Window(FormattedTextControl(lambda: f"bare{len(pressed)}"))
    Application(Layout(line), key_bindings=keys, full_screen=True).run()


def advertise(address):
    import zeroconf

    info = zeroconf.ServiceInfo(SERVICE, f"a.{SERVICE}", 9, server="a.local.", parsed_addresses=[address])
    zeroconf.Zeroconf([address]).register_service(info)
    sys.stdin.read()


def browse(address):
    import zeroconf

    def found(**_):
        print('{"event": "found"}', flush=True)

    zeroconf.ServiceBrowser(
        zeroconf.Zeroconf([address]), SERVICE, [found], question_type=zeroconf.DNSQuestionType.QM
    )
    sys.stdin.read()


def relay(seat, moves, pause):
    """Seat 0 passes each move on to all, and the four take turns."""
    import asyncio
    import json
    import time

    import msgpack

    seat, moves, links, made, seen = int(seat), int(moves), [], {}, {}

    def send(move):
        payload = msgpack.packb({"type": "play", "term": 1, "move": move, "card": "7"})
        for link in links:
            link.write(len(payload).to_bytes(4, "big") + payload)

    def play(move):
        made[move] = time.monotonic()
        hear(move) if seat == 0 else send(move)

    def hear(move):
        if seat == 0:
            send(move)
        seen[move] = time.monotonic()
        if move == moves:
            print(json.dumps({"event": "timed", "made": made, "seen": [seen]}), flush=True)
        elif move % 4 == seat:
            asyncio.get_running_loop().call_later(float(pause), play, move + 1)

    async def listen(reader, writer):
        links.append(writer)
        if len(links) == 3:
            play(1)
        while True:
            length = int.from_bytes(await reader.readexactly(4), "big")
            hear(msgpack.unpackb(await reader.readexactly(length))["move"])

    async def main():
        if seat:
            await listen(*await asyncio.open_connection("127.0.0.1", 29999))
        server = await asyncio.start_server(listen, "127.0.0.1", 29999)
        print('{"event": "seated"}', flush=True)
        await server.serve_forever()

    asyncio.run(main())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
