"""The tools run too long for the suite, and so would not notice a name that has moved."""

import ast
from pathlib import Path
from pkgutil import resolve_name

import pytest

TOOLS = Path(__file__).parents[1] / "tools"
PACKAGES = ("assets", "engine", "games", "scenes")


@pytest.mark.parametrize("path", sorted(TOOLS.rglob("*.py")), ids=lambda path: path.stem)
def test_all_that_a_tool_imports_from_the_product_exists(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in PACKAGES:
            for alias in node.names:
                assert resolve_name(f"{node.module}.{alias.name}") is not None
