"""Every regular expression means the same on each Python that the product runs on."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
ESCAPED = re.compile(r"\\.")
POSSESSIVE_GROUP = re.compile(r"\)\s*(?:[*+?]|\{[0-9,]+\})\+")


def test_no_group_has_a_possessive_quantifier():
    """Before 3.11.5, as on Debian 12, Python matches `(...)*+` wrongly, which can uncover a secret passage.

    Write `(?>(...)*)`, which means the same.
    """
    packages = [folder for folder in ROOT.iterdir() if (folder / "__init__.py").exists() and folder.name != "tests"]
    texts = [
        (f"{path.relative_to(ROOT)}:{node.lineno}", node.value)
        for package in packages
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(texts) > 1000
    assert [place for place, text in texts if POSSESSIVE_GROUP.search(ESCAPED.sub("x", text))] == []
