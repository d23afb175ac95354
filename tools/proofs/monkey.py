"""Send random input to the whole program, and report any crash.

python -m tools.proofs.monkey [--events 500] [--seed 0] [TOUR...]

The monkey starts once from each stop of each tour, since it would seldom find some by itself.
"""

import os
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing
from itertools import count, islice
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

from tqdm import tqdm

from tests.support.monkey import Monkey
from tests.support.tours import TOURS, take_tour


def starts(tours, folder):
    """The program at each stop. A tour is taken afresh for each, since the monkey spoils it."""
    for tour in tours:
        for index in count():
            with closing(take_tour(tour, folder / f"{tour}-{index}")) as stops:
                stop, player = next(islice(stops, index, None), (None, None))
                if not stop:
                    break
                yield f"{tour}/{stop}", player


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tours", nargs="*", default=TOURS)
    parser.add_argument("--events", type=int, default=500, help="from each stop")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    visits, crashes = Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        for stop, player in tqdm(starts(arguments.tours, Path(folder)), unit="stop", disable=None):
            monkey = Monkey(player, f"{arguments.seed} {stop}")
            try:
                monkey.play(arguments.events)
            except Exception:
                crashes += 1
                print(f"From {stop}: {traceback.format_exc()}", flush=True)
            visits += monkey.visits
    print(f"{visits.total():,} events, {crashes} crashes. By scene: {dict(visits.most_common())}")
    return 1 if crashes else 0


if __name__ == "__main__":
    sys.exit(main())
