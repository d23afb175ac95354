import json
import struct
import zlib

import pytest

from engine import run as run_module
from engine.problem import ArcadeError
from engine.recording import MAX_CLOCK_MS, decode, encode
from engine.run import Run
from tests.support.stored_games import CATCH, played


def test_a_save_comes_back_from_its_bytes():
    save = played(score=9, ticks=700).save("英雄")._replace(bots=b"\0memory")
    assert decode(encode(save)) == save
    assert len(save.header.digests) == 1


def test_the_bytes_are_laid_out_as_the_manual_says():
    data = encode(played().replay())
    assert struct.unpack_from(">8sHII", data) == (
        b"HEROARC\n",
        2,
        len(data) - 18,
        zlib.crc32(data[18:]),
    )
    last_tick, rows, unpacked_size, size = struct.unpack_from(">IIII", data, 18)
    header = zlib.decompress(data[34 : 34 + size])
    assert (last_tick, rows, unpacked_size) == (0, 0, len(header))
    assert json.loads(header)["game"] == "catch"


def test_a_file_cut_anywhere_is_called_truncated():
    data = encode(played().replay())
    for length in range(len(data)):
        with pytest.raises(ArcadeError, match="truncated"):
            decode(data[:length])


def test_a_change_to_any_byte_after_the_format_is_called_an_edit():
    data = encode(played().replay())
    for place in range(10, len(data)):
        with pytest.raises(ArcadeError, match="edited"):
            decode(data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :])


def test_a_run_at_the_limits_of_its_header_can_still_be_saved():
    run = played(ticks=10)
    run.clock_ms = 2**40
    for number in range(30):
        run.unrank(f"reason-{number}")
    loaded = Run.load(decode(encode(run.save())), CATCH)
    assert (loaded.clock_ms, loaded.unranked[-1]) == (MAX_CLOCK_MS, "reason-29")


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_HOURS"])
def test_a_run_is_full_before_its_file_passes_a_limit(limit, monkeypatch):
    run = played(ticks=10)
    run.step([(0, tuple(range(20_000)))])
    assert not run.is_full
    used = {
        "MAX_FILE_BYTES": len(run.replay().log[0].packed),
        "MAX_UNPACKED_BYTES": run.replay().log[0].unpacked_size,
        "MAX_HOURS": run.tick / 60 / 3600,
    }
    monkeypatch.setattr(run_module, limit, used[limit] * 1.01)
    assert run.is_full
    assert Run.load(run.save(), CATCH).is_full
