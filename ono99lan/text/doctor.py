"""What `doctor` says of each finding, with what to do about it on this system."""

import os
import sys

from ono99lan.addresses import DEFAULT_PORT, PHONE_PORT
from ono99lan.peer.doctor import Finding, FindingCode
from ono99lan.text.errors import facts_in_words
from ono99lan.text.language import N_, Text, _, sentences
from ono99lan.text.shared import IPV6_ONLY

_FIREWALL = {
    "win32": N_(
        "In Settings, make this Wi-Fi a Private network. Then, as an administrator, open 'Windows Defender "
        "Firewall with Advanced Security'. Under Inbound Rules, delete every rule that blocks Python: "
        "cancelling the firewall's question makes those, and they beat any rule that allows it. Host again "
        "and say yes, or add this program in 'Allow an app through Windows Firewall': {python}"
    ),
    "darwin": N_("In System Settings, open Network, then Firewall, and allow Python."),
    "linux": N_(
        "With ufw, run: sudo ufw allow {port}/tcp; sudo ufw allow {phone_port}/tcp; "
        "sudo ufw allow 5353/udp. "
        "With firewalld, run: sudo firewall-cmd --add-port={port}/tcp --add-port={phone_port}/tcp "
        "--add-service=mdns"
    ),
}
# fmt: off
FINDINGS: dict[FindingCode, N_] = {
    "loopback_pinned": N_(
        "Network: Only this computer itself can be reached. Leave out --interface and ONO99LAN_INTERFACE."),
    "loopback_only": N_("Network: Only this computer itself can be reached. Join a Wi-Fi network."),
    "ipv6_only": N_("Network: {ipv6_only}"),
    "not_wifi": N_(
        "Network: This computer is at {addresses}, which looks like no Wi-Fi. "
        "Join one, and turn any VPN off."),
    "network": N_("Network: This computer is at {addresses}."),
    "not_wsl": N_("WSL: This is not Linux inside Windows."),
    "wsl": N_(
        "WSL: This is Linux inside Windows, which usually hides it from other laptops. Install the game on "
        "Windows itself, or join by address. To host from here, set networkingMode=mirrored in .wslconfig."),
    "multicast": N_("Multicast: It works on this computer. The Wi-Fi may still filter it."),
    "no_multicast": N_("Multicast: It does not work here ({cause}), so join by address. {firewall}"),
    "multicast_silent": N_(
        "Multicast: It does not work here (nothing came back), so join by address. {firewall}"),
    "port_free": N_("Game port: TCP port {port} is free for hosting."),
    "port_taken": N_(
        "Game port: TCP port {port} is in use. A new table will take another, and show its number."),
    "phone_port_free": N_(
        "Phones: TCP port {port} is free for their page. If a phone cannot open it, check that the phone is "
        "on this Wi-Fi with its mobile data off, and that the firewall lets that port in."),
    "phone_port_taken": N_(
        "Phones: TCP port {port} is in use. Their page will take another, which a firewall may not let in."),
    "no_port": N_("Game port: No port can be opened. Let Python through your security software."),
    "mdns": N_("Port 5353: It is free to share, so tables can be found by name."),
    "no_mdns": N_("Port 5353: {trouble} Closing the program that holds it brings names back."),
    "table": N_("Table: {table} at {address} answers."),
    "table_unreachable": N_(
        "Table: {table} at {address} was found, but cannot be reached. Run doctor on the host's computer "
        "too. On a system like this one, the fix is as follows. {firewall}"),
    "own_table": N_(
        "Table: {table} at {address} is on this computer, so the firewall cannot be tested from here. Run "
        "doctor on a friend's computer. If the table cannot be reached from there, do this here. {firewall}"),
    "no_table": N_(
        "Tables: None was found. If a friend is hosting, check that you are both on the same Wi-Fi, with no "
        "VPN, and try the address on the host's screen. If that fails too, the Wi-Fi may keep laptops apart: "
        "use a phone's hotspot. A firewall can also be the cause. {firewall}"),
}
# fmt: on


def firewall_steps(system: str = sys.platform) -> Text:
    # In a virtual environment, `sys.executable` is only a launcher, and another program listens.
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    steps = _FIREWALL.get(system, _FIREWALL["linux"])(port=DEFAULT_PORT, phone_port=PHONE_PORT, python=python)
    # What Apple's own Terminal runs has that permission by itself, and is not in the list.
    needs_permission = system == "darwin" and os.environ.get("TERM_PROGRAM") != "Apple_Terminal"
    return sentences(
        _("In System Settings, open Privacy & Security, then Local Network, and turn your terminal on.")
        if needs_permission
        else "",
        steps,
    )


def finding_text(finding: Finding) -> Text:
    return FINDINGS[finding.code](
        firewall=firewall_steps(), ipv6_only=IPV6_ONLY, **facts_in_words(finding.facts)
    )
