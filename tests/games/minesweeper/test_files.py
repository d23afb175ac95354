import struct
from datetime import UTC, datetime

import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.minesweeper import rules, solo
from games.minesweeper.commands import FINE, Action, centre, deal
from games.minesweeper.formats import importer
from games.minesweeper.formats.boardfiles import board_text, read_board, read_position
from games.minesweeper.formats.evf_writer import write_evf
from games.minesweeper.formats.mbf import board_mbf
from games.minesweeper.generator import generate
from games.minesweeper.grid import Grid, members
from games.minesweeper.options import Options
from games.rng import Rng
from tests.games.minesweeper.pictures import peer_rows

SAVED_AS = [
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("utf-16-be"),
    lambda text: " ".join(text).encode(),
    lambda text: "\t".join(text).encode(),
    lambda text: text.lower().encode(),
    lambda text: f"\n  \n{text}\n\n".encode(),
    lambda text: text.replace("\n", "\r\r\n").encode(),
    lambda text: text.replace("*", "＊").replace("#", "＃").replace("1", "１").encode(),
]


@pytest.mark.parametrize("save", SAVED_AS)
def test_text_reads_the_same_however_it_is_saved(save):
    assert read_board(save("*..\n..*\n...\n")).layout == (0, 5)
    assert read_position(save("1F#\n12#\n"), 2)[1:] == (2, 0b100110, b"\1\0\0\1\2\0")


def test_a_board_comes_back_from_text_and_from_mbf():
    grid, mines = Grid(3, 2), 0b100001
    assert board_text(grid, mines) == "*..\n..*\n"
    assert board_mbf(grid, mines) == bytes([3, 2, 0, 2, 0, 0, 2, 1])
    assert read_board(board_mbf(grid, mines)) == read_board(board_text(grid, mines).encode())


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"\n*..\n..\n", "line 3 is 2 wide"),
        (b"*..\n.x.\n", "'X' at 1,1"),
        (b"*.\n..\n\n.*\n..\n", "line 4 follows a gap"),
        (b"..\n..\n", "at least one mine"),
        (b" \n", "no rows"),
        (b"*" + b"." * 200, "201×1"),
        (b"." * (2 << 20), "larger than 1 MB"),
        (bytes([3, 2, 0, 1, 3, 0]), "3,0 is outside"),
        (bytes([3, 2, 0, 2, 1, 1, 1, 1]), "two mines at 1,1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_board_is_refused_by_its_place(data, fault):
    with pytest.raises(ValueError, match=fault):
        read_board(data)


@pytest.mark.parametrize(
    ("text", "mines", "fault"),
    [
        ("1#\n14", 1, "the 4 at 1,1 touches only 1"),
        ("1#\n10", 1, "the 0 at 1,1 contradicts"),
        ("####\n1311", 3, "the 3 at 1,1 contradicts"),
        ("1#\n1#", 2, "mine count of 2"),
        ("1#\n1#", 3, "3 mines cannot lie under 2"),
    ],
)
def test_an_impossible_position_is_refused_by_its_place(text, mines, fault):
    with pytest.raises(ValueError, match=fault):
        read_position(text.encode(), mines)


def played(seed, actions, habits=(0, 0), unranked=()):
    """A careless player's game, with presses in any order and some outside the board."""
    rng, options = Rng(seed), Options(width=7, height=5, mines=6)
    state, commands, ms = rules.start(options, 0), [], 0
    while not state.is_over or (Action.UNDO in actions and state.is_lost):
        ms += rng.choice([0, 7, 300]) if rng.below(40) else 70_000
        board = state.board
        point = centre(board.grid, rng.below(board.grid.size))
        if rng.below(10) == 0:
            point = (rng.choice([-5, 7 * FINE]), point[1])
        command = (rng.choice(actions), ms, *point) if commands else (Action.HABITS, 0, *habits)
        if state.awaiting_deal is not None:
            command = deal(ms, generate(options, state.awaiting_deal, rng))
        solo.obey(state, command)
        commands.append(command)
    return state, write_evf(options, commands, unranked, datetime(2027, 1, 1, tzinfo=UTC), "test")


def replayed(data):
    script = importer.read(data)
    state = rules.start(script.options, 0)
    rules.step(state, [order for _, order in script.orders])
    return state


def peer_reads(data, folder):
    (folder / "game.evf").write_bytes(data)
    video = ms_toollib.EvfVideo(str(folder / "game.evf"))
    video.parse()
    video.analyse()
    video.current_time = 1e8
    opened = sum(0 <= shown <= 8 for row in video.game_board for shown in row)
    return (video.board, video.rtime_ms, video.is_completed, opened), video


def summary(state):
    board = state.board
    opened = len(members(board.grid.everything & ~board.covered & ~board.mines))
    return peer_rows(board), state.time_ms(), state.is_won, opened


def test_a_tournament_mouse_game_exports_with_its_click_counts(tmp_path):
    for seed in range(60):
        state, data = played(seed, range(Action.MOVE, Action.MIDDLE_UP + 1))
        theirs, video = peer_reads(data, tmp_path)
        clicks = state.clicks
        assert theirs == summary(state)
        assert (video.left, video.right, video.double) == (clicks.left, clicks.right, clicks.double)
        assert rules.result(replayed(data), 0) == rules.result(state, 0)


@pytest.mark.parametrize(
    ("habits", "last_action"), [((1, 0), Action.FLAG), ((1, 1), Action.FLAG), ((1, 1), Action.UNDO)]
)
def test_keys_question_marks_left_chords_and_undo_export_with_the_same_figures(
    tmp_path, habits, last_action
):
    for seed in (*range(10), 28, 69):
        state, data = played(seed, [*range(Action.MOVE, Action.FLAG + 1), last_action], habits)
        theirs, video = peer_reads(data, tmp_path)
        ours = rules.result(state, 0).figures
        assert theirs == summary(state) == summary(replayed(data))
        assert (video.cl, video.op, video.isl) == (
            state.clicks.total,
            ours["openings"],
            ours["islands"],
        )
        assert importer.filing(data).result.figures["path"] == ours["path"]
        assert video.path == pytest.approx(ours["path"], abs=0.051)
        if last_action is not Action.UNDO:
            assert (video.left, video.right, video.double) == (
                ours["left"],
                ours["right"],
                ours["double"],
            )


def test_a_path_goes_on_from_a_save_and_is_unknown_in_an_old_one():
    state, _ = played(3, [Action.MOVE, Action.OPEN])
    stored = rules.snapshot(state)
    assert rules.restore(state.options, stored).path == state.path > 0
    old = rules.restore(state.options, stored.model_copy(update={"path": None}))
    assert rules.result(old, 0).figures["path"] is None


@pytest.mark.parametrize(
    ("unranked", "mode", "read_as"),
    [
        (("custom",), 4, ("imported",)),
        (("retry",), 1, ("imported", "known-board")),
        (("seed",), 1, ("imported", "known-board")),
        (("undo",), 2, ("imported", "aided")),
        (("retry", "help"), 2, ("imported", "aided")),
    ],
)
def test_the_mode_says_how_a_game_was_played_both_ways(tmp_path, unranked, mode, read_as):
    _, data = played(1, [Action.OPEN], unranked=unranked)
    script = importer.read(data)
    assert (peer_reads(data, tmp_path)[1].mode, script.unranked) == (mode, read_as)
    commands = [command for _, (_, command) in script.orders]
    again = write_evf(script.options, commands, script.unranked, datetime.now(UTC), "test")
    assert peer_reads(again, tmp_path)[1].mode == mode


def evf_3(*events, settings=0x80, claimed_ms=9000):
    """A 3×2 board of 20-pixel cells, with a mine at the top left."""
    header = struct.pack(">5BHBHH", 3, 0x80, settings, 2, 3, 1, 20, 0, 99) + claimed_ms.to_bytes(3)
    rows = [bytes([code]) + ms.to_bytes(3) + struct.pack(">HH", x, y) for code, ms, x, y in events]
    return header + bytes(8) + b"\x80" + b"".join(rows) + b"\xff"


def test_version_3_is_played_and_its_header_is_not_believed():
    early_flag, other_button = 8, 9
    data = evf_3(
        (early_flag, 0, 5, 5),
        (Action.LEFT_DOWN, 10, 25, 5),
        (Action.LEFT_UP, 50, 25, 5),
        (Action.LEFT_DOWN, 400, 25, 5),
        (other_button, 410, 25, 5),
        (Action.RIGHT_UP, 500, 25, 5),
    )
    result = rules.result(replayed(data), 0)
    assert (result.outcome, result.score) == ("won", 450)
    assert [result.figures[name] for name in ("bbbv", "left", "right", "double")] == [2, 1, 1, 1]


def test_version_2_is_version_3_without_its_settings():
    data = evf_3((Action.LEFT_DOWN, 0, 45, 5), (Action.LEFT_UP, 40, 45, 5))
    assert importer.read(b"\2" + data[1:2] + data[3:]) == importer.read(data)
    assert len(replayed(data).moves) == 1


def test_a_board_event_takes_a_byte_each_way_and_does_not_move_the_mouse():
    state, data = played(1, [Action.OPEN])
    first_event = data.index(bytes([Action.LEFT_DOWN, 0]), 45)
    told = data[:first_event] + bytes([101, 0, 2, 3]) + data[first_event:]
    assert summary(replayed(told)) == summary(state)


def test_question_marks_are_used_when_the_file_allows_them_and_the_game_needs_them():
    right, left = 11, 10
    events = [(right, 0, 5, 5)] * 6 + [(left, 0, 5, 5)] * 2
    assert replayed(evf_3(*events, settings=0)).is_lost
    assert not replayed(evf_3(*events)).is_over


def test_the_stated_time_outweighs_a_wrong_setting_for_question_marks():
    right, left = 11, 10
    marks = [(right, 0, 5, 25)] * 6  # to a flag, to a question mark, and off again
    clicks = [(left, 100, 45, 5)] * 2 + [(left, 400, 5, 25)] * 2
    assert replayed(evf_3(*marks, *clicks, claimed_ms=300)).is_won


RAWVF = """RawVF_Version: Rev6.1
Player: 小明
Width: 3
Height: 2
Mines: 1
Timestamp: 1700000000
Board:
*00
000
Events:
-0.100 lc 2 1 (24 8)
0.000 start
0.000 lr 2 1 (24 8) (l)
number1 2 1
0.10 rc 1 1 (8 8)
0.12 rr 1 1 (8 8)
0.200 sc 2 1 (24 8)
0.255 lr 2 1 (24 8)
0.255 won
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rawvf_is_played_with_its_shift_chord_however_it_is_saved(encoding):
    for text in (RAWVF, RAWVF.upper().replace("\n", " \r\n\r\n")):
        result = importer.filing(data := text.encode(encoding)).result
        assert (result.score, result.figures["double"], result.figures["path"]) == (255, 1, 32)
        assert importer.credits(".rawvf", data) == ("小明", 1_700_000_000_000_000, False)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Events:", "", "lacks its Board"),
        ("*00", "*0", "not 3×2"),
        ("Mines: 1", "Mines: 2", "2"),
        ("0.10 rc 1 1 (8 8)", "0.10 rc", "line 15"),
        ("Board:", "SuperFlag: On\nBoard:", "superflag"),
    ],
)
def test_a_faulty_rawvf_is_refused_by_its_cause(old, new, fault):
    with pytest.raises(ValueError, match=fault):
        importer.read(RAWVF.replace(old, new).encode())


def test_an_evf_file_is_refused_wherever_it_is_cut():
    for data in (evf_3((Action.LEFT_DOWN, 0, 5, 5)), played(1, [Action.OPEN])[1]):
        for size in range(len(data)):
            with pytest.raises(ValueError, match="cut short"):
                importer.read(data[:size])


@pytest.mark.parametrize(
    ("data", "fault"), [(b"\x05" + bytes(99), "version 5"), (evf_3((40, 0, 0, 0)), "kind 40")]
)
def test_an_unknown_evf_file_is_refused(data, fault):
    with pytest.raises(ValueError, match=fault):
        importer.read(data)


@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_evf_file_plays_or_is_refused(changes):
    data = bytearray(played(2, [Action.OPEN, Action.FLAG])[1])
    for place, byte in changes:
        data[place % len(data)] = byte
    try:
        state = replayed(bytes(data))
    except ValueError:
        return
    assert rules.result(rules.restore(state.options, rules.snapshot(state)), 0) == rules.result(
        state, 0
    )
