"""Samples of the proofs that `python -m tools.proofs.durability` runs at full count."""

import pytest

from tests.support import damage, durability, two_folders
from tests.support.failing_disk import DEEDS, every_n, failing_operation


def test_kills_during_writes_lose_nothing(tmp_path):
    assert durability.kills(tmp_path, times=4).startswith("4 kills")


def test_four_processes_keep_every_result(tmp_path):
    assert "all 20 results" in durability.crowd(tmp_path, each=5)


@pytest.mark.parametrize("deed", DEEDS)
def test_a_failing_operation_leaves_the_old_state_or_the_new_one(tmp_path, deed):
    assert every_n(tmp_path, DEEDS[deed], failing_operation, stride=4) >= 3


@pytest.mark.parametrize("seed", [3, 10])
def test_two_folders_lose_and_misfile_nothing_in_any_order(tmp_path, seed):
    assert "1 runs of 50 steps" in two_folders.any_order(tmp_path, range(seed, seed + 1), 50)


def test_random_damage_loses_no_result(tmp_path):
    assert "all 20 results" in damage.at_random(tmp_path, times=6, results=20)
