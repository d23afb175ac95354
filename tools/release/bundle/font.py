"""The Chinese font without its Japanese, Korean and Hong Kong forms, which saves 4 MB."""

from pathlib import Path

import noto_cjk_sans_otc
import uharfbuzz as hb
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.DefaultTable import DefaultTable

_FACES = (2, 3)
"""Simplified and Traditional, as `engine.shell.fonts` asks for them."""
_LAYOUT_TABLES = ("GSUB", "GPOS", "VORG", "vhea", "vmtx")
"""FreeType draws letter by letter, and reads none of these."""


def trimmed(folder: Path) -> Path:
    """Every character is still there, and is drawn exactly as before."""
    source = str(noto_cjk_sans_otc.FONT_PATH)
    collection = TTCollection(source, lazy=True, recalcBBoxes=False, recalcTimestamp=False)
    outlines = DefaultTable("CFF ")  # one table, which the faces share
    outlines.data = _reachable_outlines(source)
    faces = [collection.fonts[index] for index in _FACES]
    for face in faces:
        face["CFF "] = outlines
        for table in _LAYOUT_TABLES:
            del face[table]
    collection.fonts = faces * 2  # so that each keeps its number
    collection.save(path := folder / noto_cjk_sans_otc.FONT_FILE)
    return path


def _reachable_outlines(source: str) -> bytes:
    """HarfBuzz takes seconds for this, and fontTools minutes."""
    wanted = hb.SubsetInput()
    wanted.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NOTDEF_OUTLINE
    wanted.flags |= hb.SubsetFlags.NO_LAYOUT_CLOSURE
    for index in _FACES:
        face = hb.Face(hb.Blob.from_file_path(source), index)
        glyphs = map(hb.Font(face).get_nominal_glyph, face.unicodes)
        wanted.glyph_set.update(hb.Set([*glyphs, face.glyph_count - 1]))  # the count must stay
    return hb.subset(face, wanted).reference_table("CFF ").data
