"""Many phones in one process, which ask a laptop for all that its page would, and draw nothing."""

import asyncio
import os
import sys

import aiohttp
import msgspec

HEARTBEAT_SECONDS = 3
THINKING_SECONDS = 0.2


def next_command(state):
    if state["tone"] == "turn":
        card = min(state["hand"], key=lambda each: (each["kind"] == "barred", each["kind"] == "loses"))
        return {"do": "PlayCard", "arguments": {"move": card["card"], "turn": state["turn"]}}
    return next((each["command"] for each in state["buttons"] if each["command"]["do"] == "BeReady"), None)


async def phone(session, invitation, name, watch):
    secret = os.urandom(32).hex()

    async def post(path, pause=0, **more):
        await asyncio.sleep(pause)
        answer = await session.post(path, json={"secret": secret, **more}, raise_for_status=True)
        return await answer.json()

    async def beat():
        while True:
            await post("/heartbeat", HEARTBEAT_SECONDS, tab="1")

    ticket = (await post("/arrive", invitation=invitation, name=name, watch=watch, tab="1"))["ticket"]
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(beat())
        last = None
        async for line in (await session.get("/events", params={"ticket": ticket})).content:
            state = msgspec.json.decode(line[6:]) if line.startswith(b"data: ") else {}
            if state.get("phase") in ("playing", "between") and (command := next_command(state)) != last:
                last = command
                if command:
                    tasks.create_task(post("/command", THINKING_SECONDS, **command))


async def main(link, players, watchers):
    page, invitation = link.split("/#")
    async with aiohttp.ClientSession(page) as session:
        phones = [
            phone(session, invitation, f"Phone {number}", watch=number < watchers)
            for number in range(watchers + players)
        ]
        await asyncio.gather(*phones)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
