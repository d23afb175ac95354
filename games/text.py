"""Text files as people really save them."""

import codecs


def decode_text(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark, and with any line ending."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:  # no mark, but the first character is half empty
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not UTF-8 or UTF-16 text") from error
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
