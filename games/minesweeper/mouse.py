"""The tournament mouse: from presses and releases to what they mean."""

from dataclasses import dataclass
from enum import Enum, auto

from games.minesweeper.commands import Action


class Gesture(Enum):
    CLICK = auto()
    FLAG = auto()
    CHORD = auto()


@dataclass(slots=True)
class Mouse:
    left: bool = False
    right: bool = False
    middle: bool = False
    left_has_chorded: bool = False
    """The left button is still down after a chord, and letting it go will do nothing."""

    @property
    def gesture_on_release(self) -> Gesture | None:
        """What the held buttons are about to do, which the cells show by looking pressed."""
        if self.middle or (self.left and self.right):
            return Gesture.CHORD
        return Gesture.CLICK if self.left and not self.left_has_chorded else None

    def handle(self, action: int) -> Gesture | None:
        """A press of a button that is down, or a release of one that is up, means nothing."""
        match action:
            case Action.LEFT_DOWN:
                self.left = True
            case Action.LEFT_UP if self.left:
                spent, self.left, self.left_has_chorded = self.left_has_chorded, False, False
                if self.right:
                    return Gesture.CHORD
                return None if spent else Gesture.CLICK
            case Action.RIGHT_DOWN if not self.right:
                self.right = True
                return None if self.left else Gesture.FLAG
            case Action.RIGHT_UP if self.right:
                self.right, self.left_has_chorded = False, self.left
                return Gesture.CHORD if self.left else None
            case Action.MIDDLE_DOWN:
                self.middle = True
            case Action.MIDDLE_UP if self.middle:
                self.middle = False
                return Gesture.CHORD
        return None
