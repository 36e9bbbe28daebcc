import json
import sys

from tools.harness.program import wait_until

HOLD_5353 = """
import socket, sys
udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
udp.bind(("", 5353))
print('{"event": "held"}', flush=True)
sys.stdin.read()
"""
ADVERTISE = """
import sys, zeroconf
records = [{b"id": b"\\xff", b"name": None}, {}, {"id": "00" * 16, "name": "\\x1b[2J\\u202eliar"}]
mdns = zeroconf.Zeroconf(interfaces=[sys.argv[1]])
for number, record in enumerate(records):
    kind = "_ono99lan._tcp.local."
    info = zeroconf.ServiceInfo(
        kind, f"x{number}.{kind}", 9, properties=record, server="den.local.", parsed_addresses=[sys.argv[1]]
    )
    mdns.register_service(info, cooperating_responders=True)
print('{"event": "advertised"}', flush=True)
sys.stdin.read()
"""


def tables(laptop):
    return json.loads(laptop.run("list", "--json", "--wait", 1).stdout)


def test_three_laptops_find_each_other_and_agree_on_the_winner(lan):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    host = ann.play("host", "--start-at", 3, "--pace", 0, "--tokens", 1, "--auto", "--once")
    programs = [host, *(laptop.play("join", "--auto", "--once") for laptop in (bo, cy))]
    assert [each.wait_for_exit() for each in programs] == [(0, "")] * 3
    [(winners, hands)] = {(*each.view["winners"], each.view["hand_number"]) for each in programs}
    assert not host.view["players"][winners]["out"]
    assert [len(each.events("verified")) for each in programs] == [hands] * 3
    assert cy.run("replay", "--verify").returncode == 0


def test_joining_by_name_by_address_and_by_computers_name(lan):
    ann, bo = lan.add("Ann", "Bo")
    ann.sh("ip link add docker0 type bridge; ip addr add 172.17.0.1/16 dev docker0; ip link set docker0 up")
    invitation = ann.play("host", "--table", "The Kitchen").hear("hosting")
    assert invitation["text"].endswith(f"ono99lan join {ann.address}")
    ann.start("-c", ADVERTISE, ann.address, command=[sys.executable], json_flag=()).hear("advertised")
    for number, target in enumerate(["the KITCHEN", ann.address, f"{ann.address}:29999", "den.local"], 1):
        assert bo.start("join", target, "--name", f"Bo {number}").hear("joined")["view"]["seat"] == number
    listed = [(each["name"], each["players"], each["reachable"]) for each in tables(bo)]
    assert listed == [("[2Jliar", 0, False), ("The Kitchen", 5, True)]


def test_two_tables_of_one_name_can_both_be_chosen(lan):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    for laptop in (ann, bo):
        laptop.play("host", "--table", "Den").hear("hosting")
    wait_until(lambda: len(tables(cy)) == 2)
    hosts = []
    for number in (1, 2):
        guest = cy.play("join", "den")
        guest.hear("choose")
        guest.type(number)
        hosts.append(guest.hear("joined")["view"]["players"][0]["name"])
    assert hosts == ["Ann", "Bo"]


def test_the_menu_shows_a_table_come_and_a_killed_one_go(lan):
    ann, bo = lan.add("Ann", "Bo")
    menu = bo.open("--name", "Bo")
    menu.see("Looking for tables")
    host = ann.play("host", "--code", "--rules", "modern")
    menu.see(r"Ann's table[^$]*1/6 players, modern, private")
    host.kill()
    menu.unsee("Ann's table")


def test_a_firewall_leaves_a_table_found_but_not_reachable(lan):
    ann, bo = lan.add("Ann", "Bo")
    ann.drop("iifname != lo tcp dport 29999")
    ann.play("host").hear("hosting")
    assert [each["reachable"] for each in tables(bo)] == [False]
    said = " ".join(bo.run("doctor").stdout.split())
    assert "cannot be reached" in said and "ufw allow 29999" in said and "ok Multicast" in said
    said = " ".join(ann.run("doctor").stdout.split())
    assert "firewall cannot be tested from here" in said and "ufw allow 29999" in said


def test_with_port_5353_taken_an_address_still_works(lan):
    ann, bo = lan.add("Ann", "Bo")
    for laptop in (ann, bo):
        laptop.start("-c", HOLD_5353, command=[sys.executable], json_flag=()).hear("held")
    assert "5353" in ann.play("host").hear("warning")["text"]
    blind = bo.run("join")
    assert blind.returncode == 1 and "ono99lan join ADDRESS" in blind.stderr
    assert bo.play("join", ann.address).hear("joined")["view"]["seat"] == 1


def test_a_second_table_on_one_laptop_takes_another_port(lan):
    ann, bo = lan.add("Ann", "Bo")
    ann.play("host").hear("hosting")
    port = ann.play("host", "--table", "Second").hear("hosting")["port"]
    wait_until(lambda: len(tables(bo)) == 2)
    assert [(each["port"], each["reachable"]) for each in tables(bo)] == [(29999, True), (port, True)]
