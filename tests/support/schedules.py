"""One seeded match, played through a random schedule of faults and of people's choices."""

from ono99lan.model.table import Options
from ono99lan.player.next_step import blocker
from ono99lan.rules.editions import make_rules
from ono99lan.table.records import Logged
from tests.support.faults import Bug
from tests.support.world import World

RULES = [
    make_rules(tokens=0),
    make_rules("computer", tokens=0, ono_on_tens=True),
    make_rules("classic", "score", score_limit=60, manual_draw=True),
    make_rules("modern"),
]


class Schedule:
    def __init__(self, seed):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.branched = False
        options = Options("easy", pace_ms=rng.choice([0, 300, 300, 700]), grace_ms=rng.choice([500, 4000]))
        headless = rng.random() < 0.15
        self.laptops = world.table(
            rng.choice([2, 3, 3, 3, 4, 5]) + headless,
            start=False,
            auto="easy",
            rules=rng.choice(RULES),
            bots=rng.randrange(2),
            options=options,
            headless=headless,
            firewalled=[name for name in ("Bo", "Cy", "Di", "Ed") if rng.random() < 0.12],
        )
        self.laptops[0].begin("start")

    def run(self):
        world, rng = self.world, self.rng
        crashes = [self.crash, self.crash, self.crash_mid_step, self.crash_mid_step, self.power_cut]
        crashes += [self.crash_all, self.meet_a_bug, self.meet_a_bug]
        network = [self.isolate, self.partition, self.cut_one_link, self.reset, self.slow_down]
        network += [self.close_lid, self.move_house, self.mend, self.mend]
        choices = [self.quit, self.take_over, self.follow, self.promote, self.adjourn, self.resume]
        choices += [self.split, self.split]
        for _ in range(rng.randint(1, 9)):
            world.run(rng.choice([0.004, 0.3, 2, 5, 7]) * rng.uniform(0.3, 1.2))
            hosts = [laptop for laptop in self.laptops if laptop.hosts]
            among = hosts if hosts and rng.random() < 0.6 else self.laptops
            rng.choice(crashes + network + choices)(rng.choice(among))
        world.run(rng.uniform(0, 8))
        self.mend(None)
        self.finish()
        self.judge()

    def crash(self, laptop):
        laptop.kill()

    def crash_mid_step(self, laptop):
        laptop.crash_soon = True

    def power_cut(self, laptop):
        laptop.kill()
        if isinstance(laptop.records[-1], Logged) and self.rng.random() < 0.7:
            laptop.records.pop()

    def crash_all(self, _):
        for laptop in self.laptops:
            laptop.kill()
            self.world.later(self.rng.uniform(0, 6), lambda each=laptop: self.resume(each))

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
        # Leaving a finished match closes the table, and then there is nothing left to agree on.
        if laptop.node and not laptop.asleep and laptop.view.table.in_match:
            laptop.begin(line)

    def quit(self, laptop):
        self.choose(laptop, "quit")

    def adjourn(self, laptop):
        self.choose(laptop, "adjourn")

    def promote(self, laptop):
        self.choose(laptop, f"promote {self.rng.choice(self.laptops).name}")

    def follow(self, _):
        self.choose(self.rng.choice(self.laptops), "follow")

    def take_over(self, _):
        held_up = [each for each in self.running() if each.view.role == "lost" or each.view.stalled]
        if held_up:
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

    def resume(self, laptop):
        if laptop.node is None:
            assert not laptop.failed, laptop.finish
            laptop.resume()

    def mend(self, _):
        self.world.heal()
        self.world.delay = 0.002
        for laptop in self.laptops:
            laptop.asleep = laptop.crash_soon = False
            self.resume(laptop)

    def running(self):
        return [laptop for laptop in self.laptops if laptop.node]

    def is_over(self):
        """At one table."""
        if not all(each.node and each.node.context.table.board.phase == "over" for each in self.laptops):
            return False
        tables = {(each.view.table.host, each.view.table.branches) for each in self.laptops}
        return len(tables) == 1 and all(each.view.role != "lost" for each in self.laptops)

    def finish(self):
        for _ in range(24):
            if self.world.run(15, until=self.is_over):
                return
            if len(self.running()) == len(self.laptops):
                self.follow_the_advice()
            else:
                # A goodbye that was held up has arrived only now.
                self.mend(None)
        states = [(each.name, each.finish or (each.view.role, each.board.phase)) for each in self.laptops]
        raise AssertionError(f"the match did not finish at one table: {states}")

    def follow_the_advice(self):
        # A table that is only changing hands gives none.
        self.world.run(3, until=lambda: all(each.view.role != "lost" for each in self.running()))
        for laptop in self.rng.sample(self.running(), len(self.running())):
            held_up = blocker(laptop.view, "take_over" if laptop.seat is not None else "wait")
            if laptop.board.phase == "lobby" and laptop.hosts:
                laptop.begin("start")
            elif laptop.view.main_line:
                assert self.branched, f"{laptop.name} is on a branch that nobody chose"
                laptop.begin("follow")
                return
            elif held_up and held_up.action:
                # Once a person has split the match, the rest may have to choose as well. Never otherwise.
                assert self.branched or self.has_no_majority_in_reach(), f"{laptop.name} has to choose"
                self.branched = True
                laptop.begin(held_up.action.command)
                return

    def has_no_majority_in_reach(self):
        """Two laptops behind firewalls cannot meet."""
        return sum(each.firewalled for each in self.laptops) > 1

    def judge(self):
        results = {}
        for laptop in self.laptops:
            assert not laptop.notices("mismatch"), laptop.notices("mismatch")
            # A headless table that everyone has left goes on to another match.
            for table in (*(each.view.table for each in laptop.notices("match_ended")), laptop.view.table):
                match, winners = (table.branches, table.match_number), table.board.winners
                assert winners and results.setdefault(match, winners) == winners, "two results on one branch"


def run_schedule(seed):
    """What went wrong, or else the count of its takeovers."""
    schedule = Schedule(seed)
    try:
        schedule.run()
    except Exception as error:
        return f"seed {seed}: {error!r}"
    return schedule.world.entries.takeovers()
