"""Reads a TOML file of regular expressions that share a table of [words]."""

import re
import tomllib
from pathlib import Path
from typing import Any


class PatternFile:
    def __init__(self, path: Path) -> None:
        self.data: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))

    def expand(self, text: str) -> str:
        """Joins the lines of a pattern, puts in each <name> from [words], and lets ~ be up to five words."""
        line = re.sub(r"\n *", "", text).replace(" ~ ", r" (?:\w+ ){0,5}")
        return re.sub(r"<([a-z_]+)>", lambda name: f"(?:{self.expand(self.data['words'][name[1]])})", line)

    def any_of(self, patterns: list[str]) -> re.Pattern[str]:
        """Compiles a pattern that finds any of these as whole words."""
        return re.compile("|".join(rf"(?<!\w)(?:{self.expand(each)})(?!\w)" for each in patterns))
