"""Compares a GM's own templates with ours, and names those that no longer fit."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, TemplateSyntaxError, nodes

from gm.errors import UserError
from gm.resources import folder
from gm.textfile import read_text

_SUFFIXES = (".txt", ".html", ".css", ".js")


def find_misfits(overrides: Path, ours: Environment) -> Iterator[str]:
    """Yields a line for each file, macro and macro's parameter of the GM's that the judge has no use for.

    Raises UserError if a file that replaces one of ours cannot be read.
    """
    our_names = ours.list_templates()
    theirs = {name: _parse(overrides / name, ours) for name in our_names if (overrides / name).is_file()}
    files = FileSystemLoader(overrides).list_templates()
    names = [name for name in files if name.endswith(_SUFFIXES) and "/." not in f"/{name}"]
    # A GM's templates may include other files of their own.
    sources = b"\n".join((overrides / name).read_bytes() for name in names)
    for name in names:
        if name not in our_names and name.encode() not in sources:
            yield f"{name} is not used: the judge has no template of that name"
    called = {name for template in theirs.values() for name in _names_in(template)}
    for name, template in theirs.items():
        built_in = _macros(_parse(folder("templates") / name, ours))
        for macro, parameters in _macros(template).items():
            if macro in built_in:
                for parameter in parameters:
                    if parameter not in built_in[macro]:
                        yield f"{name}: the macro {macro} is given no variable {parameter}"
            elif macro not in called:
                yield f"{name}: the macro {macro} is not used: the judge has no phrase of that name"


def _parse(path: Path, environment: Environment) -> nodes.Template:
    try:
        return environment.parse(read_text(path))
    except TemplateSyntaxError as error:
        raise UserError(f"judge.templates: {path}, line {error.lineno}: {error.message}") from None


def _macros(template: nodes.Template) -> dict[str, list[str]]:
    return {macro.name: [each.name for each in macro.args] for macro in template.find_all(nodes.Macro)}


def _names_in(template: nodes.Template) -> set[str]:
    """Returns the names that a template reads, alone or after a dot."""
    names = {each.name for each in template.find_all(nodes.Name) if each.ctx == "load"}
    return names | {each.attr for each in template.find_all(nodes.Getattr)}
