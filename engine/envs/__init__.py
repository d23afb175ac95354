"""The games as environments for reinforcement learning. Importing this registers Gymnasium's."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ImportError as error:
    raise ImportError("engine.envs needs Gymnasium: install Hero Arcade's [rl] extra") from error

if TYPE_CHECKING:
    from engine.envs.parallel import ParallelArcadeEnv

for _game in ("minesweeper", "snake", "arena"):
    gymnasium.register(
        f"HeroArcade/{_game.title()}-v0",
        "engine.envs.single:ArcadeEnv",
        kwargs={"game": _game},
        disable_env_checker=True,  # the tests run the full check, and each wrapper slows a step
    )


def parallel_env(game: str, **arguments: Any) -> "ParallelArcadeEnv":
    """A PettingZoo environment of `arena` or `snake`, in which `agents` seats learn at once."""
    from engine.envs.parallel import ParallelArcadeEnv

    return ParallelArcadeEnv(game, **arguments)
