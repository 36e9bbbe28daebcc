"""One seeded match, played through a random schedule of faults."""

from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from ono99lan.table.records import Logged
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
        )
        self.laptops[0].begin("start")

    def run(self):
        world, rng = self.world, self.rng
        faults = [
            *(
                self.crash,
                self.crash,
                self.crash_mid_step,
                self.crash_mid_step,
                self.power_cut,
                self.crash_all,
            ),
            *(self.isolate, self.partition, self.cut_one_link, self.reset, self.slow_down, self.close_lid),
            *(self.move_house, self.quit, self.take_over, self.mend, self.mend),
        ]
        for _ in range(rng.randint(1, 7)):
            world.run(rng.choice([0.004, 0.3, 2, 5, 7]) * rng.uniform(0.3, 1.2))
            hosts = [laptop for laptop in self.laptops if laptop.hosts]
            rng.choice(faults)(rng.choice(hosts if hosts and rng.random() < 0.6 else self.laptops))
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
            self.world.later(self.rng.uniform(0, 6), lambda each=laptop: each.node or each.resume())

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

    def quit(self, laptop):
        # Quitting a finished match closes the table, and then there is nothing left to agree on.
        if laptop.node and not laptop.asleep and laptop.board.phase != "over":
            laptop.begin("quit")

    def take_over(self, _):
        for laptop in self.laptops:
            if laptop.node and (laptop.view.role == "lost" or laptop.view.stalled):
                self.branched = True
                laptop.begin("takeover")
                return

    def mend(self, _):
        self.world.heal()
        self.world.delay = 0.002
        for laptop in self.laptops:
            laptop.asleep = laptop.crash_soon = False
            if laptop.node is None:
                assert not laptop.failed, laptop.finish
                laptop.resume()

    def is_over(self):
        return all(laptop.node and laptop.node.context.table.board.phase == "over" for laptop in self.laptops)

    def finish(self):
        for _ in range(12):
            if self.world.run(30, until=self.is_over):
                return
            for laptop in self.laptops:
                if laptop.node and laptop.board.phase == "lobby":
                    laptop.begin("start")
                # Once a person has split the match, the rest may have to choose as well. Never otherwise.
                elif self.branched and laptop.node and (laptop.view.role == "lost" or laptop.view.stalled):
                    laptop.begin("takeover")
                    break
        states = [(each.name, each.finish or (each.view.role, each.board.phase)) for each in self.laptops]
        raise AssertionError(f"the match did not finish: {states}")

    def judge(self):
        results = {}
        for laptop in self.laptops:
            assert not laptop.notices("mismatch"), laptop.notices("mismatch")
            told = [
                (each.view.table.branches, each.happening.winners) for each in laptop.notices("match_ended")
            ]
            for branch, winners in [*told, (laptop.view.table.branches, laptop.board.winners)]:
                assert winners and results.setdefault(branch, winners) == winners, "two results on one branch"


def run_schedule(seed):
    """None, or what went wrong."""
    try:
        Schedule(seed).run()
    except Exception as error:
        return f"seed {seed}: {error!r}"
    return None
