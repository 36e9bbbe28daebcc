import ifaddr
import pytest

from ono99lan.net import interfaces
from ono99lan.peer.doctor import wsl
from ono99lan.text.doctor import firewall_steps


def test_wsl_is_known_by_its_kernel():
    assert not wsl("5.15.153.1-microsoft-standard-WSL2").fine
    assert wsl("6.8.0-generic").fine


@pytest.mark.parametrize(
    ("system", "words"), [("win32", "Private network"), ("darwin", "Local Network"), ("linux", "ufw")]
)
def test_each_system_has_its_own_steps(system, words):
    assert words in firewall_steps(system)


@pytest.mark.parametrize(
    ("names", "advertised"),
    [("lo docker0 tun0 en0", ("192.168.1.5", "10.8.0.2")), ("lo", ("127.0.0.1",))],
)
def test_the_wifi_is_advertised_first_and_loopback_only_alone(monkeypatch, names, advertised):
    addresses = {
        "lo": ("127.0.0.1", 8),
        "docker0": ("172.17.0.1", 16),
        "tun0": ("10.8.0.2", 24),
        "en0": ("192.168.1.5", 24),
    }
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(*addresses[name], name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
        )
        for name in names.split()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert interfaces.own_addresses(None) == advertised
