"""A small set of widgets that all work with the mouse alone, the keyboard alone, or a gamepad."""

from engine.widgets.base import Widget
from engine.widgets.button import Button, Tile
from engine.widgets.choice import Choice, Slider, Toggle
from engine.widgets.frames import Confirm, dialog, labelled, nothing_yet, page
from engine.widgets.label import Icon, KeyCap, Label, ProgressBar
from engine.widgets.layout import Column, Drawing, Float, Layers, Row, Scroll, Space, Still, rows_of
from engine.widgets.screen import Screen
from engine.widgets.table import Cell, Heading, Table
from engine.widgets.text_field import TextField

__all__ = [
    "Button", "Cell", "Choice", "Column", "Confirm", "Drawing", "Float", "Heading", "Icon",
    "KeyCap", "Label", "Layers", "ProgressBar", "Row", "Screen", "Scroll", "Slider", "Space",
    "Still", "Table", "TextField", "Tile", "Toggle", "Widget", "dialog", "labelled", "nothing_yet",
    "page", "rows_of",
]  # fmt: skip
