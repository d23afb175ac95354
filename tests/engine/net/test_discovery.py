import subprocess
import sys

import pytest

from tests.support.namespaces import host_on_two_networks

ANNOUNCE = """
from engine.net.discovery import Discovery, own_networks
Discovery().announce("1234", "Zoë", 7317)
print(*(network.ip for network in own_networks()), flush=True)
input()
"""
FIND = """
import time
from engine.net.discovery import Discovery
discovery = Discovery()
discovery.browse()
while not discovery.rooms:
    time.sleep(0.02)
print(*(f"{ascii(room.owner)} {room.address}" for room in discovery.rooms.values()))
"""


@pytest.mark.parametrize(
    ("setting", "addresses"),
    [([], ["192.0.2.1", "198.51.100.1"]), (["HERO_ARCADE_LISTEN=198.51.100.1"], ["198.51.100.1"])],
)
def test_a_host_on_two_networks_is_found_on_each_at_the_address_that_works(setting, addresses):
    with host_on_two_networks() as (host, *guests):
        command = [*host, *setting, sys.executable, "-c", ANNOUNCE]
        with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as announcer:
            announced = announcer.stdout.readline().split()
            found = [
                subprocess.check_output([*guest, sys.executable, "-c", FIND], text=True, timeout=30)
                for guest in guests[-len(addresses) :]
            ]
            announcer.communicate("\n")
    assert announced == addresses
    assert found == [f"'Zo\\xeb' {address}:7317\n" for address in addresses]
