"""Proves that records survive kills, crowds, failing disks and damage, with real files.

    python -m tools.proofs.durability [PROOF...]

Each proof raises AssertionError at the first loss. The test suite runs a sample of them.
"""

import argparse
import tempfile
from pathlib import Path

from tests.support import damage, durability, failing_disk, two_folders
from tools.proofs import bad_files


def main() -> None:
    proofs = {
        "kills": durability.kills,
        "crowd": durability.crowd,
        "upgrades": durability.upgrades,
        "faults": failing_disk.operations,
        "syscalls": failing_disk.system_calls,
        "damage": damage.at_random,
        "folders": two_folders.any_order,
        "refusals": bad_files.refusals,
        "mutations": bad_files.mutations,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("proofs", nargs="*", metavar="PROOF", help=", ".join(proofs))
    chosen = parser.parse_args().proofs or proofs
    if unknown := set(chosen) - set(proofs):
        parser.error(f"no such proof: {', '.join(unknown)}")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {proofs[name](Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
