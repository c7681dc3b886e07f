import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "hanoi_judge"
LAYERS = ["cli", "reports", "classroom", "store", "judging", "reading", "puzzle"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_only_down(layer):
    source = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / layer).rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (?:hanoi_judge\.)?(\w+)", source, re.MULTILINE))
    forbidden = set(LAYERS[: LAYERS.index(layer)])
    if layer in LAYERS[-3:]:
        forbidden |= {"typer", "rich", "sqlalchemy"}
    assert imported
    assert imported & forbidden == set()
