"""Other programs' replays, through the commands. ms-toollib runs in real child processes."""

import json
import os
import time

import pytest

from engine.child import CHILD_DIED, children
from engine.cli import main
from engine.store.backup import write_backup
from engine.store.restore import Added, restore
from games.catalog import GAMES
from tests.support.foreign import LEFT_UP, RIGHT_DOWN, RIGHT_UP, SHIFT_DOWN, avf
from tests.support.stored_games import opened


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(["--lang", "en", "--data-dir", "data", *line.split()])
        out, errors = capsys.readouterr()
        return status, [json.loads(row) for row in out.splitlines()], errors

    return run


def test_an_avf_file_is_verified_by_our_rules_with_its_players_name(command, tmp_path):
    (tmp_path / "a.AVF").write_bytes(avf([(6, 3, 0), (1, 0, 50), (0, 0, 120)], "无名氏"))
    _, [row], _ = command("verify a.AVF --json")
    wanted = {"outcome": "lost", "time_ms": 1200, "left": 3, "name": "无名氏", "nf": True}
    assert {key: row[key] for key in wanted} == wanted


def test_a_folder_is_imported_once_under_its_own_dates_past_a_bad_file(command, tmp_path):
    (folder := tmp_path / "録画" / "2019").mkdir(parents=True)
    game = avf([(6, 3, 0), (0, 0, 120)], "Ada Lovelace G01825")
    for name, data in {"a.mvf": b"\x11\x4d" + bytes(99), "b.avf": game, "c.txt": b""}.items():
        (folder / name).write_bytes(data)
    command("export 録画/2019/b.avf 録画/same.evf")
    assert command("verify 録画/same.evf --json")[1][0]["name"] == "Ada Lovelace G01"
    status, rows, _ = command("import 録画 --json")
    assert (status, [row["status"] for row in rows]) == (0, ["refused", "imported", "known"])
    assert "This MVF file cannot be read" in rows[0]["reason"]
    _, [row], _ = command("stats --json")
    assert (row["board"], row["name"], row["ranked"]) == (
        "tournament/safe",
        "Ada Lovelace G01",
        False,
    )
    assert row["date"].startswith("2019-03-02T12:00")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "録画"]


def test_an_avf_files_shift_chord_is_a_chord(command, tmp_path):
    clicks = [
        (1, 0, 0),
        (0, 0, 20, RIGHT_DOWN, RIGHT_UP),
        (1, 0, 50, SHIFT_DOWN, LEFT_UP),
        (4, 4, 90),
    ]
    (tmp_path / "a.avf").write_bytes(avf(clicks, "Ada"))
    _, [row], _ = command("verify a.avf --json")
    assert [row[key] for key in ("time_ms", "left", "right", "double")] == [900, 2, 1, 1]
    assert row["bbbv_solved"] > 0


def test_an_import_is_limited_to_names_and_undone_one_at_a_time(command, tmp_path):
    for ms, name in enumerate(["Ada", "Ben", "Cy"], 1):
        (tmp_path / f"{name}.avf").write_bytes(avf([(6, 3, 0), (0, 0, ms)], name))

    def names():
        return sorted(row["name"] for row in command("stats --json")[1])

    _, rows, _ = command("import . --name ada --json")
    assert [row["status"] for row in rows] == ["imported", "skipped", "skipped"]
    command("import . --json")
    assert names() == ["Ada", "Ben", "Cy"]
    assert len(command("import --undo --json")[1]) == 2
    (tmp_path / "data" / "results.sqlite").unlink()  # the copy must not bring them back
    assert (names(), len(list(tmp_path.glob("data/replays/*")))) == (["Ada"], 1)
    command("import . --json")
    command("import --undo --name Ada --json")
    assert names() == ["Ben", "Cy"]
    assert command("import --undo --name Ada")[0] == command("import")[0] == 2


def test_an_undone_import_blocks_no_backup_and_no_restore_brings_it_back(command, tmp_path):
    (tmp_path / "a.avf").write_bytes(avf([(6, 3, 0), (0, 0, 5)], "Ada"))
    command("import a.avf --json")
    with opened(tmp_path / "data", GAMES) as store:
        for name in ("old.zip", "usual.zip"):
            write_backup(store, tmp_path / name)
    command("import --undo --json")
    with opened(tmp_path / "data", GAMES) as store:
        write_backup(store, tmp_path / "usual.zip")
        assert restore(store, tmp_path / "old.zip") == Added(0, 0, 0, 0, 0)

    command("import a.avf --json")  # on purpose, so it travels again
    with opened(tmp_path / "laptop", GAMES) as store:
        restore(store, tmp_path / "usual.zip")
        assert restore(store, tmp_path / "data") == Added(0, 1, 1, 0, 0)


def test_rawvf_is_known_in_the_text_file_that_a_converter_writes(command, tmp_path):
    (tmp_path / "notes.txt").write_text("*0\n00")
    events = "0.00 lc (24 8)\n0.00 lr (24 8)\n1.50 lc (8 8)\n1.50 lr (8 8)"
    (tmp_path / "a.txt").write_text(f"RawVF_Version: Rev6\nBoard:\n*0\n00\nEvents:\n{events}")
    assert command("verify a.txt --json")[1][0]["time_ms"] == 1500
    assert [row["status"] for row in command("import . --json")[1]] == ["imported"]


def test_a_folder_with_no_replays_is_refused(command):
    status, _, errors = command("import .")
    assert (status, "No AVF, RMV, MVF, EVF or RAWVF file" in errors) == (2, True)


def test_a_child_that_dies_or_hangs_is_replaced_and_passes_errors_on():
    with children() as pool:
        with pytest.raises(CHILD_DIED):
            pool.schedule(os.abort).result()
        with pytest.raises(CHILD_DIED):
            pool.schedule(time.sleep, [60], timeout=0.01).result()
        with pytest.raises(FileNotFoundError):
            pool.schedule(os.stat, ["missing"]).result()
