"""What Windows and other systems say of their adapters, faked. No socket here is real."""

import asyncio
import errno
import socket
from types import SimpleNamespace

import ifaddr
import pytest

from ono99lan.net import interfaces, mdns_supervisor, probe
from ono99lan.peer import doctor
from ono99lan.text.doctor import finding_text
from tools.harness.words import english

WIFI = ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.5", 24)
ETHERNET = ("Ethernet", "Realtek PCIe GbE Family Controller", "192.168.7.2", 24)
LOOPBACK = ("lo", "lo", "127.0.0.1", 8)


@pytest.fixture
def system(monkeypatch):
    system = SimpleNamespace(adapters=[], no_bind=set(), no_join=set())

    class Socket:
        def __init__(self, *_):
            pass

        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def bind(self, place):
            self.address = place[0]
            if self.address in system.no_bind:
                raise OSError(10049, "The requested address is not valid in its context")

        def setsockopt(self, *_):
            if self.address in system.no_join:
                raise OSError(10042, "An unknown, invalid, or unsupported option or level was specified")

    def adapters():
        return [
            ifaddr.Adapter(
                name, driver, [ifaddr.IP(address, prefix, name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
            )
            for name, driver, address, prefix in system.adapters
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(interfaces, "socket", SimpleNamespace(**vars(socket) | {"socket": Socket}))
    monkeypatch.setattr(interfaces, "sys", SimpleNamespace(platform="win32"))
    return system


@pytest.mark.parametrize(
    "other",
    [
        ETHERNET,
        ("tun0", "tun0", "10.8.0.2", 24),
        ("Local Area Connection", "TAP-Windows Adapter V9", "10.8.0.2", 24),
        ("Ethernet 3", "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "10.8.0.2", 255),
        ("Local Area Connection* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 24),
    ],
    ids=lambda each: each[1],
)
def test_the_wifi_comes_first_and_the_other_address_after_it(system, other):
    system.adapters = [LOOPBACK, other, WIFI]
    assert interfaces.own_addresses(None) == (WIFI[2], other[2])


def test_a_cable_comes_before_a_vpn_and_bridges_to_virtual_machines_are_left_out(system):
    wsl = ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20)
    vpn = ("NordLynx", "NordLynx Tunnel", "10.5.0.2", 16)
    system.adapters = [LOOPBACK, ("docker0", "docker0", "172.17.0.1", 16), wsl, vpn, ETHERNET]
    assert interfaces.own_addresses(None) == (ETHERNET[2], vpn[2])


@pytest.mark.parametrize("fails", ["no_bind", "no_join"])
def test_a_disconnected_adapter_is_left_out(system, fails):
    system.adapters = [WIFI, ETHERNET]
    getattr(system, fails).add(WIFI[2])
    assert interfaces.own_addresses(None) == (ETHERNET[2],)


def test_with_no_multicast_there_is_still_an_address_to_join_by(system):
    system.adapters, system.no_join = [LOOPBACK, WIFI], {WIFI[2]}
    assert interfaces.own_addresses(None) == (WIFI[2],)


@pytest.fixture
def started(monkeypatch):
    """Each time that mDNS was started, and when it asked."""
    started = []

    class Mdns:
        def __init__(self, addresses, _):
            self.addresses, self.asked = addresses, []
            started.append(self)

        async def close(self, *_):
            pass

        def ask(self):
            self.asked.append(asyncio.get_running_loop().time())

        browse = advertise = close

    monkeypatch.setattr(mdns_supervisor, "Mdns", Mdns)
    return started


def test_mdns_starts_again_when_a_listed_wifi_comes_back(simulated, system, started):
    system.adapters, system.no_bind = [LOOPBACK, WIFI], {WIFI[2]}
    supervisor = mdns_supervisor.MdnsSupervisor(None, lambda: None)
    supervisor.want({"id": "1"}, 29999)
    simulated.run(3)
    system.no_bind.clear()
    simulated.run(3)
    simulated.wait_for(supervisor.close())
    assert [each.addresses for each in started] == [("127.0.0.1",), (WIFI[2],)]


@pytest.mark.parametrize(("browsing", "questions"), [(None, 0), ("calm", 7), ("eager", 60)])
def test_it_asks_no_more_often_than_the_spec_allows(simulated, started, browsing, questions):
    supervisor = mdns_supervisor.MdnsSupervisor("127.0.0.1", lambda: None)
    supervisor.want({"id": "1"}, 29999, browsing)
    simulated.run(60.5)
    simulated.wait_for(supervisor.close())
    assert len(started[0].asked) == questions


def test_a_port_that_windows_is_slow_to_refuse_is_not_blamed_on_a_firewall(simulated):
    async def refuse(*_, **__):
        await asyncio.sleep(2.1)
        raise ConnectionRefusedError(errno.ECONNREFUSED, "refused")

    simulated.loop.create_connection = refuse
    with pytest.raises(probe.Unreachable, match="connection_refused"):
        simulated.wait_for(probe.probe("127.0.0.1", 1, None))


def test_a_hotspot_with_only_ipv6_is_no_network_and_doctor_says_why(system):
    bridge = ("vmnet8", "vmnet8", "172.16.5.1", 24)
    system.adapters = [LOOPBACK, ("en0", "en0", "192.0.0.2", 32), bridge]
    addresses = interfaces.own_addresses(None)
    finding = doctor._network(addresses, None)
    assert addresses == (LOOPBACK[2],) and not finding.fine
    assert "another phone's hotspot" in english(finding_text(finding))
