"""A small picture of each skill, with only the cells that matter to it."""

from functools import partial

from engine.shell.context import Context
from games.minesweeper.trainer.drills import Skill
from scenes.cabinet import Sketch
from scenes.minesweeper.render.scraps import draw_scrap

_DIAGRAMS: dict[Skill, str] = {
    "numbers": "111 1!+ 1+#",
    "chords": "1F+ 11+ +++",
    "one-one": "##+ 11.",
    "one-two": "+##! .12.",
    "counting": "##++ 1#++",
    "reduction": "F##+ .21.",
    "one-two-one": "+!+!+ .121.",
    "one-two-two-one": "++!!++ .1221.",
    "walls": "+++ #1# .1.",
    "corners": "!##+ #31. #1.. +...",
    "chains": "#?# 121",
    "endgame": "##+## 1.+.1",
    "guessing": "%%o 1.o",
    "clicking": "F++ .1+ ..+",
}


def diagram(context: Context, skill: Skill) -> Sketch:
    return partial(draw_scrap, context, _DIAGRAMS[skill].split())
