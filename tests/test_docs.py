"""The manual's links, names and code stay true."""

import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from engine.problem import ArcadeError
from engine.replay import Playback
from scenes import actions
from scenes.places import NewGame
from tests.support.player import Player

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]


def read(name):
    return (ROOT / name).read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def code_in(page):
    return re.findall(r"```python\n(.*?)```", read(page), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(file, anchor):
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_every_public_name_exists():
    rows = re.findall(
        r"^\| `((?:games|engine|scenes)\.[\w.]+)` \| ((?:`\w+`(?:, )?)+) \|$",
        "".join(map(read, PAGES)),
        re.MULTILINE,
    )
    assert len(rows) > 10
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(import_module(module), name), f"{module}.{name}"


def test_every_public_member_exists(tmp_path):
    player = Player(tmp_path, NewGame("catch"), games=["catch"])
    run, canvas = player.run, player.context.canvas
    examples = {
        **{"Position": run, "Run": run, "Playback": Playback(run.replay(), player.context.games)},
        **{"Recording": run.replay(), "ArcadeError": ArcadeError("gone"), "Host": player.scene},
        **{"Context": player.context, "Canvas": canvas, "Theme": canvas.theme},
        **{"Game": run.game, "Cabinet": player.scene.cabinet, "Stage": player.scene.stage},
        **{"Action": actions.MENU, "Screen": player.scene, "Widget": player.scene.root},
    }
    player.close()
    rows = dict(
        re.findall(r"^\| `([A-Z]\w+)` \| (.*) \|$", read("docs/developers/api.md"), re.MULTILINE)
    )
    assert rows.keys() == examples.keys()
    for name, members in rows.items():
        for member in re.findall(r"`([a-z_.]+)`(?=,|;|$)", members):
            attrgetter(member)(examples[name])


def test_the_api_example_runs(capsys):
    (example,) = code_in("docs/developers/api.md")
    exec(example, {})
    assert int(capsys.readouterr().out) > 0


def test_the_guide_quotes_the_example_game_as_it_is():
    source = "".join(map(read, ROOT.glob("*/catch/*.py")))
    quotes = code_in("docs/developers/adding-a-game.md")
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []
