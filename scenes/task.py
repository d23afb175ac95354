"""A dialog that shows the progress of work in the background."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.problem import ArcadeError
from engine.shell.context import Context
from engine.shell.job import Job
from engine.widgets import ProgressBar, Screen, Widget, dialog

T = TypeVar("T")


class Task(Screen):
    """The work returns what to say about it."""

    is_overlay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.outcome = ""
        self.job: Job[str] | None = None
        self._done = 0.0

    @property
    def is_moving(self) -> bool:
        return self.job is not None

    def start(self, work: Callable[[], str]) -> None:
        self.job = Job(lambda cancelled: work())

    def track(self, items: Sequence[T]) -> Iterator[T]:
        for count, item in enumerate(items):
            self._done = count / len(items)
            yield item

    def progress(self, title: str) -> Widget:
        return dialog(title, ProgressBar(lambda: self._done), width=520)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if (job := self.job) and job.done:
            self.job = None
            try:
                self.outcome = job.result()
            except ArcadeError as error:
                self.context.warn(error)
                self.back()
            self.refresh(refocus=True)

    def back(self) -> None:
        if self.job is None:
            super().back()
