"""Laptops that keep real journals from one evening to the next, and the people who play through them."""

import contextlib
import os

from ono99lan.errors import UserError
from ono99lan.model.commands import ClaimSeat
from ono99lan.model.permissions import namesake
from ono99lan.peer import saved_seats
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.offers.claiming import claims_to_answer
from ono99lan.store.journal import Journal
from ono99lan.table import effects as fx
from ono99lan.table.records import Carried, CarriedSeat, Logged
from tools.harness.simulated import WorldLoop
from tools.harness.world import PORT, TABLE, Laptop, World

# How long a phone looks for its own laptop before it tries another.
_PHONE_PATIENCE_SECONDS = 3


class HomeLaptop(Laptop):
    """It has a folder of its own. `cards_seen` has the last view in mid-hand of each of its seats."""

    def __init__(self, world, name, **more):
        super().__init__(world, name, **more)
        self.home = world.folder / name
        self.journal = Journal(self.identity)
        self.cards_seen = {}
        self.off_since = world.now

    @property
    def seconds_off(self):
        return 0 if self.node else self.world.now - self.off_since

    @contextlib.contextmanager
    def at_home(self):
        was, os.environ["ONO99LAN_HOME"] = os.environ.get("ONO99LAN_HOME", ""), str(self.home)
        try:
            yield
        finally:
            os.environ["ONO99LAN_HOME"] = was

    def carry_out(self, effect):
        if isinstance(effect, fx.Write):
            with self.at_home():
                assert self.journal.write([effect.record]) is None
        elif isinstance(effect, fx.Show) and effect.view and effect.view.board.phase == "playing":
            self.cards_seen[effect.key] = effect.view
        super().carry_out(effect)

    def kill(self):
        if self.node:
            self.off_since = self.world.now
        self.journal.close()
        super().kill()

    def lose_last_record(self):
        """Leave its journal as a power cut may."""
        if self.node and isinstance(self.records[-1], Logged):
            self.records.pop()
            lines = self.journal.path.read_bytes().splitlines(keepends=True)
            self.journal.path.write_bytes(b"".join(lines[:-1]))
            self.cards_seen.clear()

    def my_matches(self):
        world, matches = World(mdns=False), MyMatches()
        with self.at_home(), WorldLoop(world).running() as loop:
            reading = loop.create_task(matches.read())
            world.run(1)
            reading.result()
        assert not matches.unreadable, matches.unreadable
        return matches.matches

    def resume_latest(self):
        """As `ono99lan resume`. Like the two below, it says whether there was a journal to go on from."""
        with self.at_home():
            return self._go_on(saved_seats.unfinished(None)[0], "resume")

    def resume_listed(self, state):
        for match in self.my_matches():
            if match.summary.state == state and "resume" in match.actions:
                with self.at_home(), contextlib.suppress(UserError):
                    return self._go_on(saved_seats.unfinished_in(match.path, None), "resume")
        return False

    def join_again(self, host):
        with self.at_home():
            saved = saved_seats.seat_at(TABLE, None, watch=False, has_code=False)
            return self._go_on(saved, "join", (host.address, PORT))

    def _go_on(self, saved, *first_input):
        if saved:
            self.journal = saved.journal
            self.boot(saved.durable)
            self.asked_until = 0
            for passenger in self.world.passengers:
                if passenger.laptop is self and not passenger.is_phone:
                    passenger.sit_down()
            self.do(*first_input)
        return saved is not None


class Passenger:
    """Somebody who plays through a laptop: on a phone, which sleeps and can move, or at its keyboard."""

    def __init__(self, laptop, name, is_phone):
        self.laptop, self.name, self.is_phone = laptop, name, is_phone
        self.world, self.secret = laptop.world, laptop.world.rng.randbytes(32)
        self.is_awake = True
        self.seat = self._node = self._receipt = None
        self.world.passengers.append(self)
        self._keep_trying()

    @property
    def is_carried(self):
        return self._node is not None and self._node is self.seat.node

    def sit_down(self):
        self._node = self.laptop.node
        self.seat = self.laptop.begin_to_carry(self.name, self.secret, "easy", receipt=self._receipt)

    def sleep(self):
        if self.is_phone:
            self.is_awake = False
            if self.is_carried:
                self.laptop.do("disconnect", self.seat.key)

    def lose_secret(self):
        """Come back as a wiped browser does, with nothing but the name."""
        if self.is_phone:
            self.sleep()
            self.secret, self._receipt, self.is_awake = self.world.rng.randbytes(32), None, True

    def _keep_trying(self):
        world, laptop = self.world, self.laptop
        world.later(1, self._keep_trying)
        if self.is_carried:
            self._receipt = self._node.receipt(self.seat.key) if self.is_phone else None
            view = self.seat.view
            if view and view.seat is None and view.may_claim and (own := namesake(self.name, view.table)):
                self.seat.begin(ClaimSeat(own))
        elif self.is_awake and laptop.node and not laptop.asleep:
            self.sit_down()
            here = [each for each in world.passengers if each.laptop is laptop]
            companions = tuple(CarriedSeat(each.name, each.secret) for each in here if not each.is_phone)
            laptop.do("remember", Carried(companions, had_phones=any(each.is_phone for each in here)))
        elif self.is_awake and self.is_phone and laptop.seconds_off > _PHONE_PATIENCE_SECONDS:
            self.laptop = next((each for each in world.laptops if each.node), laptop)


class Household(World):
    laptop_class = HomeLaptop

    def __init__(self, seed, folder):
        super().__init__(seed)
        self.folder, self.passengers = folder, []
        self._answer_claims()

    @property
    def people(self):
        """All who could give a command now."""
        seats = [*self.laptops, *(each.seat for each in self.passengers if each.is_carried)]
        return [each for each in seats if each.node and not each.laptop.asleep and each.view]

    def _answer_claims(self):
        self.later(1.3, self._answer_claims)
        answers = [(each, answer) for each in self.people for answer in claims_to_answer(each.view)]
        if answers:
            person, answer = self.rng.choice(answers)
            person.begin(answer)
