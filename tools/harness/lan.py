"""Laptops on a switch, all inside network namespaces, so that no packet reaches a real network."""

import os
import subprocess

from tools.harness.needs import PATH
from tools.harness.program import GAME, Program, run
from tools.harness.terminal import Terminal


class Namespace:
    def __init__(self, *unshare):
        # It speaks only once it is inside, and ends when its pipe does.
        self._holder = subprocess.Popen(
            [*unshare, "sh", "-c", "echo in; exec cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        if not self._holder.stdout.readline():
            raise OSError("network namespaces cannot be made here")
        self.pid = self._holder.pid
        self.prefix = ("nsenter", "-t", str(self.pid), "-U", "-n", "--preserve-credentials")

    def sh(self, script):
        subprocess.run([*self.prefix, "sh", "-ec", script], check=True, env=os.environ | {"PATH": PATH})

    def close(self):
        self._holder.communicate()


class Laptop(Namespace):
    def __init__(self, lan, name):
        super().__init__(*lan.switch.prefix, "unshare", "-n")
        number = len(lan.laptops) + 1
        self.lan, self.name, self.port, self.address = lan, name, f"port{number}", f"10.99.0.{number}"
        self.home = lan.folder / name
        self.env = os.environ | {"ONO99LAN_HOME": str(self.home), "ONO99LAN_INTERFACE": "", "PATH": PATH}
        self.env["LANGUAGE"] = "en"
        lan.switch.sh(
            f"ip link add {self.port} type veth peer name wlan0 netns {self.pid}; "
            f"ip link set {self.port} master lan up"
        )
        # An IPv6 address would come a second later, and Chromium drops a page's requests when one does.
        self.sh("ip link set wlan0 addrgenmode none || true")
        self.sh(f"ip link set lo up; ip addr add {self.address}/24 dev wlan0; ip link set wlan0 up")

    def start(self, *arguments, command=GAME, **more):
        program = Program(*arguments, command=(*self.prefix, *command), env=self.env, **more)
        self.lan.programs.append(program)
        return program

    def play(self, *arguments):
        return self.start(*arguments, "--name", self.name)

    def open(self, *arguments, **more):
        terminal = Terminal(*arguments, prefix=self.prefix, env=self.env, **more)
        self.lan.programs.append(terminal)
        return terminal

    def run(self, *arguments, command=GAME, **more):
        return run(*arguments, command=(*self.prefix, *command), env=self.env, **more)

    def unplug(self):
        self.lan.switch.sh(f"ip link set {self.port} down")

    def plug_in(self):
        self.lan.switch.sh(f"ip link set {self.port} up")

    def move_to(self, address):
        self.address = address
        self.sh(f"ip addr flush dev wlan0; ip addr add {address}/24 dev wlan0")

    def drop(self, rule):
        """Throw away the arriving packets that this nftables rule matches."""
        chain = "add chain ip fault in { type filter hook input priority 0; }"
        self.sh(f"nft 'add table ip fault; {chain}; add rule ip fault in {rule} counter drop'")


class Lan:
    def __init__(self, folder):
        self.folder, self.laptops, self.programs = folder, [], []
        self.switch = Namespace("unshare", "-rn")
        self.switch.sh("ip link add lan type bridge mcast_snooping 0; ip link set lan up")

    def add(self, *names):
        for name in names:
            self.laptops.append(Laptop(self, name))
        return self.laptops[-len(names) :]

    def table(self, *flags):
        """Ann hosts for Bo and Cy, and the first hand is dealt."""
        ann, *guests = self.add("Ann", "Bo", "Cy")
        programs = [ann.play("host", "--start-at", 3, "--pace", 0, *flags)]
        programs[0].hear("hosting")
        for laptop in guests:
            programs.append(laptop.play("join"))
            programs[-1].hear("joined")
        for program in programs:
            program.until(lambda view: view["hand"])
        return programs

    def close(self):
        for program in self.programs:
            program.kill()
        for namespace in (*self.laptops, self.switch):
            namespace.close()
