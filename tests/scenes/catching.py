"""Playing the example game with the keyboard, for tests of what all games share."""


def steer(player):
    state = player.run.state
    player.press(
        *["right" if state.star > state.basket else "left"] * abs(state.star - state.basket)
    )


def catch(player, stars):
    """Play on until this many stars have been caught."""
    if not player.scene.has_begun:
        player.press("left")
        player.frames()
    while (caught := player.run.state.caught) < stars:
        steer(player)
        player.until(lambda: player.run.state.caught > caught)


def miss(player):
    state = player.run.state
    player.press(*["left" if state.star else "right"] * state.lanes)
    player.until(lambda: player.run.is_over)


def finish(player, stars):
    """Play a whole game, and wait until its results take keys."""
    catch(player, stars)
    miss(player)
    player.wait(0.45)


def board(player):
    player.store.writer.settle(None)
    return [(hero.name, hero.score) for hero in player.store.results.board("catch", "classic")]


def history(player):
    player.store.writer.settle(None)
    return player.store.results.select("1 ORDER BY number")


def saves(player):
    player.store.writer.settle(None)
    return [(save.header.name, save.header.ticks) for save in player.store.saves.all()]
