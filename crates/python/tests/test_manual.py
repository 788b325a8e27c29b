"""The manual's code runs as it stands."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_code_blocks_run_in_order(tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks:
        exec(block, names)
    assert len(names["predictions"]) > 0
