"""Machines made of network namespaces, so that discovery never touches a real interface."""

import contextlib
import os
import shutil
import subprocess

import pytest


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


@contextlib.contextmanager
def host_on_two_networks():
    """Yields the command prefixes of a host at 192.0.2.1 and 198.51.100.1, and a guest on each."""
    host, *guests = names = [f"arcade-{os.getpid()}-{number}" for number in range(3)]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", host]).returncode:
        pytest.skip("needs Linux, iproute2 and the right to make network namespaces")
    try:
        for number, (guest, network) in enumerate(
            zip(guests, ["192.0.2", "198.51.100"], strict=True)
        ):
            ip(f"netns add {guest}")
            ip(f"-n {host} link add lan{number} type veth peer name lan netns {guest}")
            for machine, link, last in ((host, f"lan{number}", 1), (guest, "lan", 2)):
                ip(f"-n {machine} address add {network}.{last}/24 dev {link}")
                ip(f"-n {machine} link set {link} up")
                ip(f"-n {machine} link set lo up")
        yield [["ip", "netns", "exec", name, "env", "-u", "HERO_ARCADE_LISTEN"] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)
