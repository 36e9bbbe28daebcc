import json
import re
from pathlib import Path

from tools.harness.needs import need, need_programs
from tools.harness.program import run

NODE_CLIENT = Path(__file__).parents[2] / "tools" / "node-client"
# Avahi and its bus get a /run of their own. Its user does not exist in the namespace, hence the passwd.
AVAHI = """
mount -t tmpfs none /run; mkdir /run/dbus /run/avahi-daemon
printf 'root:x:0:0::/:\\navahi:x:0:0::/:\\n' >/run/passwd; printf 'root:x:0:\\navahi:x:0:\\n' >/run/group
mount --bind /run/passwd /etc/passwd; mount --bind /run/group /etc/group
cat >/run/bus.conf <<END
<busconfig><listen>unix:path=/run/dbus/system_bus_socket</listen><policy context="default">
<allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>
END
dbus-daemon --config-file /run/bus.conf --nofork --nopidfile & bus=$!
until [ -e /run/dbus/system_bus_socket ]; do sleep 0.05; done
avahi-daemon --no-drop-root --no-chroot --no-rlimits & avahi=$!
for try in $(seq 20); do avahi-browse -rpt _ono99lan._tcp | grep '^=' && break; sleep 0.5; done
kill $avahi $bus
"""


def test_avahi_lists_and_resolves_a_table(lan):
    need_programs("avahi-daemon", "avahi-browse", "dbus-daemon")
    ann, bo = lan.add("Ann", "Bo")
    name = "Dr. Zoë's café 🎲 v1.2"
    ann.play("host", "--table", name).hear("hosting")
    browsed = bo.run("-m", "sh", "-c", AVAHI, command=["unshare"])
    assert browsed.stdout, browsed.stderr
    *_, address, port, txt = browsed.stdout.splitlines()[0].split(";")
    txt = re.sub(rb"\\(\d{3})", lambda escape: bytes([int(escape[1])]), txt.encode()).decode()
    assert (address, port) == (ann.address, "29999")
    assert f'"name={name}"' in txt


def need_node():
    need_programs("node")
    need((NODE_CLIENT / "node_modules").exists(), "run npm install in tools/node-client")


def test_the_node_client_finds_a_table_plays_checks_and_reconnects(lan):
    need_node()
    ann, bo = lan.add("Ann", "Bo")
    host = ann.play("host", "--start-at", 2, "--bots", 1, "--tokens", 1, "--pace", 0, "--auto")
    host.hear("hosting")
    played = bo.run(NODE_CLIENT / "client.js", "--interface", bo.address, "--drop-at", 10, command=["node"])
    assert played.returncode == 0, played.stderr
    lines = [json.loads(line) for line in played.stdout.splitlines()]
    events, end = [line["event"] for line in lines], host.hear("match_ended")["view"]
    assert set(events) <= {"seated", "reconnected", "verified", "over"}
    assert (events.count("reconnected"), lines[-1]["winners"]) == (1, end["winners"])
    assert events.count("verified") == end["hand_number"]


def test_the_node_client_agrees_with_the_vectors():
    need_node()
    tested = run("--test", "--test-reporter", "tap", command=["node"], cwd=NODE_CLIENT)
    assert tested.returncode == 0 and re.search(r"# pass [1-9]", tested.stdout), tested.stdout


def test_the_node_client_keeps_its_cards_through_the_death_of_the_host(lan):
    need_node()
    ann, bo, cy, di = lan.add("Ann", "Bo", "Cy", "Di")
    host = ann.play("host", "--start-at", 4, "--tokens", 1, "--pace", 0, "--grace", 0, "--auto")
    host.hear("hosting")
    guests = [laptop.play("join", "--auto") for laptop in (bo, cy)]
    node = di.start(
        "--interface", di.address, "--hold-at", 5, command=["node", NODE_CLIENT / "client.js"], json_flag=()
    )
    held = node.hear("holding")["cards"]
    host.kill()
    assert (node.hear("took_over")["cards"], node.events("mismatch")) == (held, [])
    end = guests[0].hear("match_ended")["view"]
    assert node.hear("over")["winners"] == end["winners"] and node.events("verified")


def test_the_node_client_follows_a_series_with_a_new_name_a_hint_and_a_sum(lan):
    need_node()
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    flags = ("--series", 2, "--match", "single", "--sums", "--pace", 0)
    host = ann.play("host", "--start-at", 3, *flags, "--auto", "--once")
    host.hear("hosting")
    # Neither a bot nor a reader of JSON is asked for sums.
    person = bo.open("join", ann.address, "--name", "Bo", "--plain", size=(200, 100))
    host.hear("seated")
    node = cy.start("--address", ann.address, command=["node", NODE_CLIENT / "client.js"], json_flag=())
    person.see("Your turn")
    person.press("name Bob\r", "hint\r")
    card = person.see(r"Hint: play (.+?)(,|\.| or )")[1]
    person.press(f"play {card}\r")
    person.see("What is the new total")
    person.press("500\r", "500\r")
    person.see("Bob plays|You play ")
    person.press("quit\r")
    assert node.wait_for_exit() == (0, "")
    first, last = node.events("over")
    assert {each["name"]: each.get("sums") for each in first["players"]} == {
        "Ann": None,
        "Bob": {"right": 0, "asked": 1},
        "Node": None,
    }
    series = host.until(lambda view: view["series"]["played"] == 2)["series"]
    assert {each["name"]: each["points"] for each in last["series"]} == {
        each["name"]: each["points"] for each in series["standings"]
    }
    assert len(node.events("verified")) == 2
