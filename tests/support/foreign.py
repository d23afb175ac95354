"""Just enough of Arbiter's AVF to write an 8×8 game for ms-toollib to read."""

LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP, SHIFT_DOWN = 3, 5, 9, 17, 11
MINES = [(4, y) for y in range(8)] + [(0, 0), (0, 7)]


def avf(clicks, name):
    """`clicks` are a column, a row, hundredths of a second and, if it is no click, its events."""
    places = bytes(n + 1 for x, y in MINES for n in (y, x))
    dates = b"\x7f4[0|2.3.2019.12:00:00:0000|2.12:00:09:0000|B9T10.00]\x0b\x03\x08\x0b\x0c"
    events = b"".join(
        bytes([button, 0, 1 + time // 100, 16 * x + 8, time % 100, 0, 0, 16 * y + 8])
        for x, y, time, *presses in clicks
        for button in presses or (LEFT_DOWN, LEFT_UP)
    )
    end = b"cs=" + bytes(range(20, 37)) + b"\rRealTime: 9.00\rSkin: 3.1\r" + name.encode("gbk")
    program = b"\rMinesweeper Arbiter 0.52.3. Copyright"
    return b"4\1\5\x10\x17\3" + places + bytes(40) + dates + events + bytes(8) + end + program
