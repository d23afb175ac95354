import pytest

from engine.net.address import room_url
from engine.net.invitation import Invitation
from engine.net.keys import tidy_code
from engine.problem import ArcadeError

URLS = ("ws://192.168.1.2:7317", "ws://[2001:db8::1]:9", "wss://example.org/a", "ws://den:7317")
INVITATION = Invitation(URLS, "0123456789abcdef" * 2)
LINE = str(INVITATION)


def full_width(text):
    return "".join(chr(ord(char) + 0xFEE0) for char in text)


@pytest.mark.parametrize(
    "message",
    [
        LINE,
        f"[20:14] Ada: come and play! {LINE} see you there",
        f"快来“{LINE}”。\r\n",
        f"`{LINE}`",
        f"{LINE[:70]}\r\n{LINE[70:]}",
        LINE.upper(),
        full_width(LINE),
    ],
    ids=range(7),
)
def test_an_invitation_is_found_in_a_chat_message(message):
    assert Invitation.find(message) == INVITATION


def test_one_that_is_cut_short_or_changed_is_named_as_such():
    assert Invitation.find("hero-arcade serve arena") is None
    for place in range(20, len(LINE) - 2):
        changed = LINE[:place] + "ab"[LINE[place] == "a"] + LINE[place + 1 :]
        for broken in (LINE[:place], changed):
            with pytest.raises(ArcadeError, match="broken-invitation"):
                Invitation.find(broken)


def test_addresses_and_codes_are_read_as_people_type_them():
    for typed, url in {
        " 192.0.2.1 ": "ws://192.0.2.1:7317",
        "Den:9": "ws://den:9",
        "[::1]": "ws://[::1]:7317",
        "::1": "ws://[::1]:7317",
        "【::1】：９": "ws://[::1]:9",
        "１９２。０。２。１：９": "ws://192.0.2.1:9",
        "WSS://example.org/room/1": "wss://example.org/room/1",
    }.items():
        assert room_url(typed) == url
    for bad in ("", "a:b", "a:99999", "http://example.org", "a/b", "ws://", "a..b", "a b", "a@b"):
        with pytest.raises(ArcadeError, match="address"):
            room_url(bad)
    assert tidy_code(full_width("ac-d3") + "\u3000f") == "ACD3F"
