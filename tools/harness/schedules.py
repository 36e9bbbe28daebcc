"""One seeded match over several evenings, played through a random schedule of faults and people's choices."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ono99lan.model import commands as c
from ono99lan.model.table import Options
from ono99lan.player.offers.next_step import blocker
from ono99lan.rules.editions import make_rules
from tools.harness import fairness
from tools.harness.faults import Bug
from tools.harness.household import Household, Passenger

RULES = [
    make_rules(tokens=0),
    make_rules(tokens=1),
    make_rules("computer", tokens=0, ono_on_tens=True),
    make_rules("classic", "score", score_limit=60, manual_draw=True),
    make_rules("modern"),
]
SMALL, NIGHTS, SET_ASIDE = "tables of one or two laptops", "nights", "branches set aside"
RESEATED = "seats given to a new key"


class Schedule:
    """`gone` are the laptops that never come back."""

    def __init__(self, seed, folder):
        self.world = world = Household(seed, folder)
        self.rng = rng = world.rng
        self.branched = self.skipped = False
        self.gone, self.nights = [], 0
        world.note_entries = self.note_entries
        options = Options("easy", pace_ms=rng.choice([0, 300, 300, 700]), grace_ms=rng.choice([500, 4000]))
        headless = rng.random() < 0.15
        laptops = rng.choice([1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5])
        rules = rng.choice(RULES)
        bots = rng.randrange(2)
        self.laptops = world.table(
            laptops,
            start=False,
            auto="easy",
            rules=rules,
            bots=bots,
            options=options,
            headless=headless,
            firewalled=[name for name in ("Bo", "Cy", "Di", "Ed") if rng.random() < 0.12],
        )
        seats = laptops - headless + bots
        passengers = max(rng.randint(1, 3) if laptops <= 2 else rng.randrange(2), 2 - seats)
        for name in ("Gus", "Hal", "Ida")[: min(passengers, rules.variant.seats - seats)]:
            laptop = rng.choice(self.laptops)
            Passenger(laptop, name, is_phone=laptop.identity.headless or rng.random() < 0.75)
        world.run(0.2)
        self.laptops[0].begin("start")
        world.run(0.1)

    def note_entries(self, laptop, record):
        entries = self.world.entries
        new = [each for each in getattr(record, "entries", ()) if each not in entries.written]
        entries.wrote(laptop, record)
        for signed in new:
            fairness.check_cards_stay(laptop, entries.written[signed])
            if not self.skipped:
                fairness.check_somebody_is_there(entries.written[signed])

    def run(self):
        """Returns counts of what happened."""
        try:
            self.play()
            self.finish()
        finally:
            for laptop in self.laptops:
                laptop.journal.close()
        return self.judge()

    def play(self):
        world, rng = self.world, self.rng
        crashes = [self.crash, self.crash, self.crash_mid_step, self.crash_mid_step, self.power_cut]
        crashes += [self.crash_all, self.meet_a_bug, self.meet_a_bug]
        network = [self.isolate, self.partition, self.cut_one_link, self.reset, self.slow_down]
        network += [self.close_lid, self.move_house, self.mend, self.mend]
        choices = [self.quit, self.take_over, self.follow, self.promote, self.adjourn, self.come_back]
        choices += [self.split, self.split, self.close, self.quit_behind_a_lid]
        evenings = [self.lock_a_phone, self.lock_a_phone, self.take_a_break, self.night, self.night]
        evenings += [self.go_on_without, self.go_on_without, self.resume_set_aside]
        evenings += [
            self.wipe_a_phone,
            self.wipe_a_phone,
            self.give_orders,
            self.give_orders,
            self.give_orders,
        ]
        for _ in range(rng.randint(1, 9)):
            world.run(rng.choice([0.004, 0.3, 2, 5, 7]) * rng.uniform(0.3, 1.2))
            hosts = [laptop for laptop in self.laptops if laptop.hosts]
            among = hosts if hosts and rng.random() < 0.6 else self.laptops
            rng.choice(crashes + network + choices + evenings)(rng.choice(among))
        world.run(rng.uniform(0, 8))
        self.mend(None)

    def crash(self, laptop):
        laptop.kill()

    def crash_mid_step(self, laptop):
        laptop.crash_soon = True

    def power_cut(self, laptop):
        if self.rng.random() < 0.7:
            laptop.lose_last_record()
        laptop.kill()

    def crash_all(self, _):
        for laptop in self.laptops:
            laptop.kill()
            self.world.later(self.rng.uniform(0, 6), lambda each=laptop: self.come_back(each))

    def meet_a_bug(self, laptop):
        laptop.bug = Bug(self.rng.randrange(self.rng.choice([200, 2000, 8000])))

    def isolate(self, laptop):
        self.world.isolate(laptop)

    def partition(self, laptop):
        self.world.isolate(laptop, self.rng.choice(self.laptops))

    def cut_one_link(self, laptop):
        self.world.cut.add(frozenset((laptop, self.rng.choice(self.laptops))))

    def reset(self, laptop):
        if laptop.ends:
            number = self.rng.choice(list(laptop.ends))
            self.world.send(laptop.ends.pop(number), None)
            laptop.do("closed", number)

    def slow_down(self, _):
        self.world.delay = self.rng.choice([0.05, 0.3, 1])

    def close_lid(self, laptop):
        laptop.asleep = laptop.node is not None

    def move_house(self, laptop):
        laptop.move_house()

    def choose(self, laptop, line):
        if laptop.node and not laptop.asleep:
            laptop.begin(line)

    def quit(self, laptop):
        self.choose(laptop, "quit")

    def adjourn(self, laptop):
        self.choose(laptop, "adjourn")

    def close(self, laptop):
        self.choose(laptop, "close")

    def promote(self, laptop):
        self.choose(laptop, f"promote {self.rng.choice(self.laptops).name}")

    def follow(self, _):
        self.choose(self.rng.choice(self.laptops), "follow")

    def take_over(self, _):
        if held_up := self.held_up():
            self.branched = True
            self.choose(self.rng.choice(held_up), "takeover")

    def split(self, _):
        """Somebody's Wi-Fi drops, they take over, and it may be back before the next thing happens."""
        laptop = self.rng.choice(self.laptops)
        self.rng.choice([self.isolate, self.partition])(laptop)
        self.world.run(self.rng.uniform(4, 8))
        self.branched = True
        self.choose(laptop, "takeover")
        self.world.run(self.rng.uniform(0, 6))
        if self.rng.random() < 0.5:
            self.world.heal()

    def quit_behind_a_lid(self, laptop):
        """Somebody shuts their lid, and another leaves before anybody has noticed."""
        sleeper = self.rng.choice(self.laptops)
        self.close_lid(sleeper)
        self.world.run(self.rng.uniform(0, 3))
        self.quit(laptop)
        self.world.run(self.rng.uniform(0, 8))
        if self.rng.random() < 0.5:
            laptop.move_house()

    def lock_a_phone(self, _):
        if self.world.passengers:
            self.rng.choice(self.world.passengers).sleep()

    def wipe_a_phone(self, _):
        if self.world.passengers:
            self.rng.choice(self.world.passengers).lose_secret()
            self.world.run(self.rng.uniform(0, 4))

    def give_orders(self, _):
        """Anybody tries them, and the host takes only those that it should."""
        for _ in range(6):
            if people := self.world.people:
                person, name = self.rng.choice(people), self.rng.choice(people).view.name
                lines = [
                    "pause",
                    "unpause",
                    "unpause",
                    "adjourn",
                    f"give {name}",
                    f"nudge {name}",
                    f"promote {name}",
                ]
                person.begin(self.rng.choice([*lines, f"promote {name}"]))
                self.world.run(self.rng.choice([0, 0.01, 1]))

    def take_a_break(self, _):
        for passenger in self.world.passengers:
            passenger.sleep()
        self.world.run(self.rng.uniform(5, 40))
        self.wake_phones()

    def wake_phones(self):
        for passenger in self.world.passengers:
            passenger.is_awake = True

    def go_on_without(self, laptop):
        """A laptop dies, the others play on, perhaps to the end, and then the evening is over."""
        laptop.kill()
        self.world.run(self.rng.uniform(5, 8))
        self.take_over(None)
        self.world.run(self.rng.choice([3, 10, 60]), until=self.is_over_for_all)
        self.night(None)

    def night(self, _):
        """Everyone stops, in one way or another. Next day they come back in any order, or not at all."""
        world, rng = self.world, self.rng
        self.nights += 1
        way = rng.choice([self.adjourn, self.adjourn, self.close, self.quit, self.crash])
        for laptop in rng.sample(self.laptops, len(self.laptops)):
            way(laptop)
            world.run(rng.choice([0, 0.002, 0.5]))
        world.run(1)
        for laptop in self.laptops:
            laptop.kill()
            laptop.crash_soon = False
            if rng.random() < 0.3:
                laptop.move_house()
        for passenger in world.passengers:
            passenger.sleep()
        world.heal()
        world.run(60)
        if len(self.laptops) - len(self.gone) > 1 and rng.random() < 0.2:
            self.gone.append(rng.choice([each for each in self.laptops if each not in self.gone]))
        for laptop in rng.sample(self.laptops, len(self.laptops)):
            self.come_back(laptop)
            world.run(rng.choice([0, 1, 5, 15]))
            if rng.random() < 0.7:
                self.wake_phones()
            if rng.random() < 0.3:
                self.take_over(None)
                self.choose(laptop, "unpause")
                world.run(rng.uniform(0, 8))

    def resume_set_aside(self, laptop):
        self.quit(laptop)
        self.world.run(1)
        if laptop.node is None and laptop not in self.gone and laptop.resume_listed("set_aside"):
            self.branched = True

    def come_back(self, laptop):
        """By Resume, by My matches, or by joining a table that is to be seen."""
        if laptop.node or laptop in self.gone:
            return
        assert not laptop.failed, laptop.finish
        hosts = [each for each in self.running() if each.node.is_listed and not each.firewalled]
        host = self.rng.choice(hosts) if hosts else None
        if host and self.rng.random() < 0.4 and laptop.join_again(host):
            return
        if not (laptop.resume_latest() or laptop.resume_listed("stopped")) and host:
            laptop.join_again(host)

    def mend(self, _):
        self.world.heal()
        self.world.delay = 0.002
        self.wake_phones()
        for laptop in self.laptops:
            laptop.asleep = laptop.crash_soon = False
            self.come_back(laptop)

    def running(self):
        return [laptop for laptop in self.laptops if laptop.node]

    def held_up(self):
        return [each for each in self.running() if each.view.role == "lost" or each.view.stalled]

    def is_over_for_all(self):
        return all(each.node.context.table.board.phase == "over" for each in self.running())

    def is_over_at_one_table(self):
        if not self.is_over_for_all():
            return False
        views = [each.view for each in self.running()]
        tables = {(each.table.host, each.table.branches) for each in views if each.role != "lost"}
        return len(tables) <= 1 or self.has_laptops_that_cannot_meet()

    def finish(self):
        for _ in range(40):
            self.world.run(15, until=self.is_over_at_one_table)
            self.mend(None)
            if self.is_over_at_one_table():
                return
            self.follow_the_advice()
        states = [(each.name, each.node and (each.view.role, each.board.phase)) for each in self.laptops]
        raise AssertionError(f"the match did not finish at one table: {states}")

    def follow_the_advice(self):
        # A table that is only changing hands gives none.
        self.world.run(8, until=lambda: not self.held_up())
        for laptop in self.rng.sample(self.running(), len(self.running())):
            held_up = blocker(laptop.view, "take_over")
            command = held_up.way_on() if held_up and held_up.way_on else None
            if laptop.view.main_branch:
                # Only a finished match goes on unasked, to pass its result on.
                assert self.branched or not laptop.view.table.in_match, f"nobody chose {laptop.name}'s branch"
                laptop.begin("follow")
                return
            if laptop.board.phase == "lobby" and laptop.hosts:
                for line in ("add", "add", "start"):
                    laptop.begin(line)
            elif command:
                if command == c.TakeOver():
                    # With everyone there, nobody has to choose unless somebody has split the match.
                    is_short = len(self.running()) < len(self.laptops) or self.has_laptops_that_cannot_meet()
                    assert self.branched or is_short, f"{laptop.name} has to choose"
                    self.branched = True
                self.skipped |= command == c.SkipToResult()
                laptop.begin(command)
                return

    def has_laptops_that_cannot_meet(self):
        return sum(each.firewalled for each in self.laptops) > 1

    def judge(self):
        counts, results = self.world.entries.takeovers(), {}
        counts.update({SMALL: len(self.laptops) <= 2, NIGHTS: self.nights})
        counts[RESEATED] = max(len(each.notices("reseated")) for each in self.laptops)
        for laptop in self.laptops:
            assert not laptop.notices("mismatch"), laptop.notices("mismatch")
            for table in (each.view.table for each in laptop.notices("match_ended")):
                match, winners = (table.branches, table.match_number), table.board.winners
                assert winners and results.setdefault(match, winners) == winners, "two results on one branch"
            listed = laptop.my_matches()
            fairness.check_every_result_is_kept(laptop, listed)
            fairness.check_every_move_is_kept(laptop, listed)
            counts[SET_ASIDE] += sum(each.summary.state == "set_aside" for each in listed)
        return counts


def run_schedule(seed):
    """What went wrong, or else counts of what happened."""
    with TemporaryDirectory() as folder:
        try:
            return Schedule(seed, Path(folder)).run()
        except Exception as error:
            return f"seed {seed}: {error!r}"
