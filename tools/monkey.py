"""Send random input to the whole program, and report any crash.

python -m tools.monkey --events 1000000
"""

import os
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

from tqdm import tqdm

from tests.monkey import Monkey

SITTING = 10_000
"""Events to each start of the program. Ten sittings in a row share one data folder."""


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    visits, crashes = Counter(), 0
    seeds = range(arguments.seed, arguments.seed + -(-arguments.events // SITTING))
    with tempfile.TemporaryDirectory() as folder:
        for seed in tqdm(seeds, unit="sitting", disable=None):
            monkey = Monkey(Path(folder, str(seed // 10)), seed)
            try:
                monkey.play(SITTING)
            except Exception:
                crashes += 1
                print(f"Seed {seed}: {traceback.format_exc()}", flush=True)
            finally:
                monkey.player.close()
            visits += monkey.visits
    print(f"{visits.total():,} events, {crashes} crashes. By scene: {dict(visits.most_common())}")
    return 1 if crashes else 0


if __name__ == "__main__":
    sys.exit(main())
