import pytest

from games.minesweeper.board import Board
from games.minesweeper.formats.boardfiles import (
    kind_of,
    position_text,
    read_board,
    read_position,
    read_view,
)
from games.minesweeper.grid import Grid, members
from tests.games.minesweeper.pictures import scattered_board

SECTIONS = """# MINESWEEPER-BOARD v0.1
# Render: {}

author: Ada: the first
rows: 3
columns: 4
mines: 2
game_mode: classic

[real]
{}

[view]
{}
"""
KEYCAPS = str.maketrans({**{n: f"{n}\ufe0f\u20e3" for n in "012"}, "*": "💣", "U": "⬜", "F": "🚩"})
NAMES = str.maketrans({"0": ":zero:", "1": ":one:", "2": ":two:", "*": ":bomb:"})
REAL, VIEW = "01*1\n0122\n001*", "01FU\n012U\n001U"
HALF_HIDDEN = "01||*||||1||\n012||2||\n001||*||"

BOARDS = {
    "numbers": REAL,
    "blanks": " 1*1\n 122\n  1*",
    "letters": "..x.\n....\n...x",
    "header": "4x3x2\nhhmh\nhhhh\nhhhm",
    "covered": "??*?\n????\n???*",
    "commas": "0,1,*,1\n0, 1, 2, 2\n,,1,*",
    "a comma after each": ".,.,*,.,\n.,.,.,.,\n.,.,.,*,",
    "spreadsheet": ",,*,\n,,,\n,,,*",
    "tabs": "\t\t*\t\n\t\t\t\n\t\t\t*",
    "ones and zeros": "0,0,1,0\n0,0,0,0\n0,0,0,1",
    "nines": "0 1 9 1\n0 1 2 2\n0 0 1 9",
    "noughts": "oo*o\noooo\nooo*",
    "lists": "[[0, 1, -1, 1], [0, 1, 2, 2],\n [0, 0, 1, -1]]",
    "fenced": f"```\n{REAL}\n```",
    "named spoilers": "There are 2 mines\n" + HALF_HIDDEN.translate(NAMES),
    "emoji spoilers": HALF_HIDDEN.translate(KEYCAPS),
    "sections": SECTIONS.format("ascii", REAL, VIEW),
    "emoji sections": SECTIONS.format("emoji", REAL.translate(KEYCAPS), VIEW.translate(KEYCAPS)),
    "hexadecimal": "04 03 00 02\n02 00 03 02\n",
}
POSITIONS = {
    "header": "4x3x2\n01FH\n012H\n001H",
    "dots for zeros": ".1xx\n.12x\n..1x",
    "dots for covered cells": "01..\n012.\n001.",
    "blanks": " 1##\n 12#\n  1#",
    "tabs": "\t1\t?\t?\n\t1\t2\t?\n\t\t1\t?",
    "an indent of tabs": "\t01##\n\t012#\n\t001#",
    "underscores for covered cells": "01__\n012_\n001_",
    "underscores for zeros": "_1##\n_12#\n__1#",
    "question marks": "0 1 ? ?\n0 1 2 ?\n0 0 1 ?",
    "a star for a flag": "01*?\n012?\n001?",
    "commas": "0,1,F,H\n,1,2,H\n0,0,1,H",
    "lists": "[[0, 1, 11, 10],\n [0, 1, 2, 10],\n [0, 0, 1, 10]]",
    "emoji": VIEW.translate(KEYCAPS),
    "spoilers": HALF_HIDDEN.translate(NAMES),
    "sections": BOARDS["sections"],
}
SAVED_AS = [str.encode, lambda text: text.replace("\n", "\r\n").upper().encode("utf-16")]


@pytest.mark.parametrize("name", BOARDS)
def test_every_notation_gives_the_same_board(name):
    for save in SAVED_AS:
        board = read_board(data := save(BOARDS[name]))
        assert (board.width, board.height, board.layout, kind_of(data)) == (4, 3, (2, 11), "board")


@pytest.mark.parametrize("name", POSITIONS)
def test_every_notation_gives_the_same_position(name):
    for save in SAVED_AS:
        grid, _, covered, numbers = read_position(data := save(POSITIONS[name]), 2)
        assert (grid.width, members(covered), numbers[4:7]) == (4, [2, 3, 7, 11], b"\0\1\2")
        assert kind_of(data) == ("board" if name in ("spoilers", "sections") else "position")


def test_the_count_of_mines_may_be_left_to_a_file_that_gives_it():
    for name in ("header", "spoilers", "sections"):
        assert read_position(POSITIONS[name].encode()).mine_count == 2
    with pytest.raises(ValueError, match="how many mines"):
        read_position(VIEW.encode())


def test_a_first_row_that_looks_like_a_header_is_a_row():
    assert read_position(b"1x2x1\n11211", 2).grid.height == 2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("  1##\n  1##\n  1##", "spaces may be open cells"),
        ("##1  \n##1  \n##1  ", "spaces may be open cells"),
        ("01#.\n01##", "a dot may be"),
        ("..1F\n..11", "a dot may be"),
        ("5x3x2\n01FH\n012H\n001H", "header says 5×3, but the rows make 4×3"),
        (REAL, "this is a board"),
    ],
)
def test_a_doubtful_position_is_refused_by_its_doubt(text, fault):
    with pytest.raises(ValueError, match=fault):
        read_position(text.encode(), 1)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("*20\n110", "the 2 at 1,0 should be 1"),
        ("3x2x2\n*..\n...", "counts 2 mines, but the board has 1"),
        (VIEW, "this is a position"),
    ],
)
def test_a_board_that_contradicts_itself_is_refused(text, fault):
    with pytest.raises(ValueError, match=fault):
        read_board(text.encode())


@pytest.mark.parametrize("text", ["Dear Ada,\nthank you.", "goal: 5\n#####\n#.>.#", "size = 9", ""])
def test_other_text_is_no_board(text):
    assert kind_of(text.encode()) is None


def test_a_copied_position_reads_back_as_it_was():
    for board in (scattered_board(1, 30, 16, 99, 40), Board(Grid(5, 2), 1)):
        board.flags = board.covered & 0xFF
        assert read_position(position_text(board).encode())[1:] == board.position()[1:]


@pytest.mark.parametrize(
    "text",
    [
        "1.0,0.0,0.0\n0.0,0.0,1.0",
        "1.0 0.0 0.0\n0.0 0.0 1.0",
        "1.00e+00 0.00e+00 0.00e+00\n0.00e+00 0.00e+00 1.00e+00",
        "[[-1.0, 2.0, 1.0], [1.0, 2.0, -1.0]]",
        "1;0;0\n0;0;1",
        "1,0,0\n0,0,1\n,,\n,,",
    ],
)
def test_a_table_is_the_same_board_however_a_spreadsheet_or_numpy_saved_it(text):
    board = read_board(text.encode())
    assert (kind_of(text.encode()), board.width, board.height) == ("board", 3, 2)
    assert board.layout == (0, 5)


def test_a_spreadsheets_empty_rows_add_nothing_to_a_position_that_writes_its_zeros():
    grid, _, covered, _ = read_view(b"0,1,?\n0,1,?\n,,\n")
    assert (grid.width, grid.height, members(covered)) == (3, 2, [2, 5])


@pytest.mark.parametrize(
    "text",
    [
        "1,H,H\nH,H,H\n,,\n",
        ",,\n,,\n1,H,H\nH,H,H\n",
        "1,H,H,,\nH,H,H,,\n",
        ",,,,\n,1,H,H,\n,H,H,H,\n,,,,\n",
        "1\tH\tH\t\t\nH\tH\tH\t\t\n\t\t\t\t\n",
    ],
)
def test_a_spreadsheets_spare_rows_and_columns_are_no_open_cells(text):
    assert read_view(text.encode())[2:] == (0b111110, b"\1\0\0\0\0\0")


def test_an_empty_row_that_can_be_zeros_is_zeros():
    assert read_view(b"H,H\n1,1\n,\n").grid.height == 3


@pytest.mark.parametrize("text", ["1,H,H\n,,\nH,H,H\n", "1,H,H\nH,,H\n", "0,1,\n0,1,\n0,1,F\n,,\n"])
def test_an_empty_cell_that_could_mean_two_things_is_refused(text):
    with pytest.raises(ValueError, match="may be open, covered or spare"):
        read_view(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "#######\n#.....#\n#..S..#\n#######",
        "#######\n#.....#\n#.@.*.#\n#######",
        "#######\n#1...2#\n#.....#\n#######",
        "#######\n#     #\n# 1 2 #\n#######",
        "#######\n#     #\n#  H  #\n#######",
        ".......\n..S..*.\n.......",
        "1 1 1 1 1\n1 0 2 0 1\n1 0 0 3 1\n1 1 1 1 1",
    ],
)
def test_another_games_level_is_not_taken_for_minesweeper(text):
    assert kind_of(text.encode()) is None


@pytest.mark.parametrize(
    ("text", "kind", "read"),
    [("..*.\n....\n*..q", "board", read_board), ("01HH\n01HH\n01Hs", "position", read_view)],
)
def test_one_stray_letter_is_a_slip_and_its_place_is_named(text, kind, read):
    assert kind_of(text.encode()) == kind
    with pytest.raises(ValueError, match="line 3"):
        read(text.encode())
