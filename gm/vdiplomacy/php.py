"""Reads just enough PHP to find classes, the text of their methods, and values that are written out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from gm.vdiplomacy.errors import Unreadable

Code: TypeAlias = list[str]
"""Tokens, without spaces or comments. A string keeps its quotes."""
_TOKEN = re.compile(
    r"""/\*.*?(?:\*/|\Z) | (?://|\#)[^\n]* | <\?php | \?>
    | ( '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*" | \$?\w+ | => | -> | :: | \S )""",
    re.DOTALL | re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST_ARRAY = 8


@dataclass(frozen=True)
class Class:
    name: str
    parent: str
    fields: dict[str, Code]
    """What each is set to, by its name without the $."""
    methods: dict[str, Code]
    """What stands between the braces of each."""


def tokens_of(text: str) -> Code:
    return [token for token in _TOKEN.findall(text) if token]


def is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in "'\""


def classes_in(code: Code) -> Iterator[Class]:
    for at, token in enumerate(code):
        if token == "class" and "{" in code[at + 2 : at + 5]:
            start = code.index("{", at)
            yield _class(code[at + 1], code[start - 1] if start > at + 2 else "", _inside(code, start))


def assigned(code: Code, variable: str) -> tuple[Code, Code]:
    """Returns what a variable is first set to, and all the other code."""
    for at in range(len(code)):
        if code[at : at + 2] == [variable, "="]:
            value = next(split(code[at + 2 :], ";"), [])
            return value, code[:at] + code[at + 2 + len(value) :]
    raise Unreadable(f"nothing sets {variable}")


def split(code: Code, separator: str) -> Iterator[Code]:
    """Yields the pieces between the separators that stand outside all brackets. None is empty."""
    start = depth = 0
    for at, token in enumerate(code):
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        if token == separator and depth == 0:
            if at > start:
                yield code[start:at]
            start = at + 1
    if code[start:]:
        yield code[start:]


def value_of(code: Code, depth: int = 0) -> Any:
    """Returns a string or a number as text, and an array as a dict. Raises Unreadable for all else."""
    match code:
        case [token] if is_string(token):
            return re.sub(r"""\\+(['"\\])""", r"\1", token[1:-1])
        case [number] | ["-", number] if number.isdecimal():
            return "".join(code)
        case ["array" | "Array", "(", *items, ")"] | ["[", *items, "]"] if depth < _DEEPEST_ARRAY:
            array = {}
            for index, item in enumerate(split(items, ",")):
                key, value = (value_of(item[:1]), item[2:]) if item[1:2] == ["=>"] else (str(index), item)
                array[key] = value_of(value, depth + 1)
            return array
    raise Unreadable(f"this is not a plain value: {' '.join(code)[:60]}")


def _class(name: str, parent: str, body: Code) -> Class:
    fields, methods, at = {}, {}, 0
    while at < len(body):
        if body[at] == "function" and "{" in body[at:]:
            start = body.index("{", at)
            methods[body[at + 1]] = inside = _inside(body, start)
            at = start + len(inside)
        elif body[at].startswith("$") and body[at + 1 : at + 2] == ["="]:
            fields[body[at][1:]] = value = next(split(body[at + 2 :], ";"), [])
            at += len(value)
        elif body[at] == "use":
            raise Unreadable(f"the class {name} takes code from elsewhere")
        at += 1
    return Class(name, parent, fields, methods)


def _inside(code: Code, start: int) -> Code:
    """Returns what stands between the brace at `start` and its partner."""
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] == "{") - (code[at] == "}")
        if depth == 0:
            return code[start + 1 : at]
    raise Unreadable("a brace is never closed")
