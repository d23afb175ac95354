"""Whatever announces, looks or listens beyond loopback does so inside network namespaces."""

import json
import subprocess
import sys
from ipaddress import ip_interface

from engine.net.discovery import nearest
from engine.net.invitation import Invitation
from tests.support.namespaces import host_on_two_networks, ip

ANNOUNCE = """
from engine.net import discovery
discovery._WATCH_SECONDS = 0.1
announced = discovery.Discovery(discovery.Announcement("1234", "Zoë", 7317))
print(*(each.ip for each in announced.interfaces), flush=True)
input()
"""
FIND = """
import time
from engine.net.discovery import Discovery
discovery = Discovery()
while not discovery.rooms:
    time.sleep(0.02)
print(*(f"{ascii(room.owner)} {room.address}" for room in discovery.rooms.values()))
"""
CONFINE = """
import os, sys, time
from unittest.mock import Mock
from engine.net import discovery
discovery._WATCH_SECONDS, bound, read = 0.01, [], discovery.own_interfaces
sys.addaudithook(lambda event, values: event == "socket.bind" and bound.append(values[1]))
for address, room in ("127.0.0.1", None), ("198.51.100.1", discovery.Announcement("1", "Z", 7317)):
    os.environ["HERO_ARCADE_LISTEN"] = address
    discovery.own_interfaces = looks = Mock(wraps=read)
    confined = discovery.Discovery(room)
    while looks.call_count < 2:  # the second comes after it has started
        time.sleep(0.01)
    confined.close()
    confined._thread.join()
    print(*(each.ip for each in confined.interfaces), bound)
"""


def find(guest):
    return subprocess.check_output([*guest, sys.executable, "-c", FIND], text=True, timeout=30)


def test_a_host_on_two_networks_is_found_on_each_at_the_address_that_works():
    addresses = ["192.0.2.1", "198.51.100.1"]
    with host_on_two_networks() as (host, *guests):
        command = [*host, sys.executable, "-c", ANNOUNCE]
        with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as announcer:
            announced = announcer.stdout.readline().split()
            found = [find(guest) for guest in guests]
            announcer.communicate("\n")
    assert announced == addresses
    assert found == [f"'Zo\\xeb' {address}:7317\n" for address in addresses]


def test_a_confined_program_has_no_socket_that_another_network_could_reach():
    with host_on_two_networks() as (host, *_):
        command = [*host, sys.executable, "-c", CONFINE]
        printed = subprocess.check_output(command, text=True, timeout=30)
    assert printed.splitlines() == ["127.0.0.1 []", "198.51.100.1 []"]


def test_a_host_whose_network_comes_late_is_found():
    with host_on_two_networks() as (host, guest, _):
        ip(f"-n {host[3]} address flush dev lan0")
        command = [*host, sys.executable, "-c", ANNOUNCE]
        with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as announcer:
            announcer.stdout.readline()
            ip(f"-n {host[3]} address add 192.0.2.77/24 dev lan0")
            found = find(guest)
            announcer.communicate("\n")
    assert found.split()[1] == "192.0.2.77:7317"


def test_a_host_with_a_public_address_announces_no_name():
    with host_on_two_networks() as (host, guest, _):
        ip(f"-n {host[3]} address add 11.0.0.1/24 dev lan1")
        command = [*host, sys.executable, "-c", ANNOUNCE]
        with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as announcer:
            found = find(guest)
            announcer.communicate("\n")
    assert found == "'11.0.0.1' 192.0.2.1:7317\n"


def test_an_address_that_both_machines_have_is_passed_over():
    ours = [ip_interface("192.168.56.1/24"), ip_interface("192.168.1.3/24")]
    assert nearest(["192.168.56.1", "192.168.1.2"], ours) == "192.168.1.2"
    assert nearest(["192.168.56.1", "10.0.0.2"], ours) is None


def test_a_room_invites_to_the_addresses_that_friends_can_reach_and_listens_on_ipv6():
    with host_on_two_networks() as (host, guest, _):
        for name, address in {
            "docker0": "172.17.0.1",
            "tun0": "10.8.0.2",
            "eth9": "10.9.0.2",
        }.items():
            ip(f"-n {host[3]} link add {name} {'down' if name == 'eth9' else 'up'} type bridge")
            ip(f"-n {host[3]} address add {address}/24 dev {name}")
        ip(f"-n {host[3]} route add default via 198.51.100.2")
        ip(f"-n {host[3]} address add 2001:db8::1/64 dev lan0 nodad")
        ip(f"-n {guest[3]} address add 2001:db8::2/64 dev lan nodad")
        ip(f"-n {guest[3]} -4 address flush dev lan")
        program = [sys.executable, "-m", "engine"]
        words = ["serve", "snake", "--listen", "0.0.0.0", "--ticks", "5", "--json"]
        with subprocess.Popen([*host, *program, *words], stdout=-1, stderr=-1) as server:
            try:
                line = json.loads(server.stdout.readline())["invitation"]
                join = [*guest, *program, "join", line, "--headless", "--json"]
                assert json.loads(subprocess.check_output(join, timeout=30))["ticks"] == 5
            finally:
                server.kill()
    hosts = ["198.51.100.1", "192.0.2.1", "[2001:db8::1]", "10.8.0.2"]
    assert Invitation.find(line).urls == tuple(f"ws://{each}:7317" for each in hosts)
