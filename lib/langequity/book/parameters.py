"""A chapter's parameters: read from its cell, and converted from text by their declared type.

Values arrive as text and are never evaluated, so `nan` stays Min Nan and `no` Norwegian.
"""

import ast
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from langequity.book import Notebook
from langequity.errors import UserError, one_of
from langequity.resolver import resolve

Raw = str | list[str]
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NONE = ("", "none", "null", "~")


class Parameter(NamedTuple):
    name: str
    annotation: ast.expr
    default: Any
    help: str

    @property
    def is_list(self) -> bool:
        return _generic(self.annotation)[0] == "list"

    def convert(self, raw: Raw) -> Any:
        try:
            value = _convert(self.annotation, raw)
        except UserError as error:
            raise UserError(f"parameter {self.name}: {error}") from error
        if value == [] and self.default != []:
            raise UserError(f"parameter {self.name}: the selection is empty")
        return value

    def files(self, value: Any) -> list[Path]:
        """Return the user's files that a converted value names."""
        if "File" not in ast.unparse(self.annotation):
            return []
        values = value if isinstance(value, list) else [value]
        return [Path(each) for each in values if each and Path(each).exists()]


def declared(notebook: Notebook) -> dict[str, Parameter]:
    """Return the lines `name: type = default  # help` of the cell tagged `parameters`."""
    found = {}
    for cell in notebook["cells"]:
        if "parameters" not in cell["metadata"].get("tags", []):
            continue
        lines = cell["source"].splitlines()
        for line in ast.parse(cell["source"]).body:
            if not (isinstance(line, ast.AnnAssign) and line.value):
                raise ValueError(f"not of the form name: type = default: {ast.unparse(line)}")
            name = ast.unparse(line.target)
            # The help is a comment at the end of the line or, failing that, just above it.
            after = lines[(line.end_lineno or 1) - 1].encode()[line.end_col_offset :].decode()
            above = lines[line.lineno - 2] if line.lineno > 1 else ""
            comment = after or (above if above.startswith("#") else "")
            default = ast.literal_eval(line.value)
            found[name] = Parameter(name, line.annotation, default, comment.strip("# "))
    return found


def assign(
    given: Mapping[str, Raw], declarations: Mapping[str, Mapping[str, Parameter]]
) -> dict[str, dict[str, Any]]:
    """Hand each given value, converted, to every chapter that declares it."""
    known = sorted({name for parameters in declarations.values() for name in parameters})
    for name in given:
        if not known:
            raise UserError(f"unknown parameter {name!r}: this chapter takes none")
        one_of("parameter", name, known)
    return {
        chapter: {
            name: parameters[name].convert(given[name]) for name in parameters if name in given
        }
        for chapter, parameters in declarations.items()
    }


def read_file(path: Path) -> dict[str, Raw]:
    """Read `name: value` lines of YAML, keeping every value as text."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        tree = yaml.compose(text, Loader=yaml.BaseLoader)
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if tree is None:
        return {}
    if not isinstance(tree, yaml.MappingNode):
        raise UserError(f"{path} must hold lines of the form 'name: value'")
    values: dict[str, Raw] = {}
    for key, value in tree.value:
        where = f"{path}, line {key.start_mark.line + 1}"
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        if not all(isinstance(node, yaml.ScalarNode) for node in [key, *items]):
            raise UserError(f"{where}: a parameter takes one value or a flat list")
        if key.value in values:
            raise UserError(f"{where}: {key.value} is set twice")
        listed = isinstance(value, yaml.SequenceNode)
        values[key.value] = [node.value for node in items] if listed else value.value
    return values


def as_yaml(values: Mapping[str, Any]) -> str:
    """Return values in the form that `read_file` reads."""
    return yaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True)


def describe(parameters: Iterable[Parameter]) -> str:
    """Return a help text: each parameter's name, default, type and purpose."""
    return "\n".join(
        f"  {each.name} = {each.default!r}\n      {each.help}\n      takes {_kind(each.annotation)}"
        for each in parameters
    )


def _kind(annotation: ast.expr) -> str:
    if isinstance(annotation, ast.BinOp):
        return f"{_kind(annotation.left)}, or {_kind(annotation.right)}"
    name, inside = _generic(annotation)
    if name == "Literal":
        return " | ".join(str(ast.literal_eval(each)) for each in inside)
    if name == "list":
        return f"a comma-separated list, each {_kind(inside[0])}"
    return {
        "Share": "a number from 0 to 1",
        "Count": "a whole number, 0 or more",
        "Language": "a language's code or name",
        "File": "a path",
        "float": "a number",
        "int": "a whole number",
        "bool": "true or false",
        "str": "text",
        "None": "none",
    }[name]


def _generic(annotation: ast.expr) -> tuple[str, list[ast.expr]]:
    """Split `list[int]` into "list" and its arguments, dropping any `page.` prefix."""
    if not isinstance(annotation, ast.Subscript):
        return ast.unparse(annotation).rpartition(".")[2], []
    inside = annotation.slice
    return _generic(annotation.value)[0], inside.elts if isinstance(inside, ast.Tuple) else [inside]


def _convert(annotation: ast.expr, raw: Raw) -> Any:
    if isinstance(annotation, ast.BinOp):
        if raw == "" and _generic(annotation.left)[0] == "Literal":
            return _convert(annotation.left, raw)  # no file is no choice either
        reasons = []
        # None is tried first, or `str | None` would read "none" as text.
        for side in sorted([annotation.left, annotation.right], key=lambda s: _kind(s) != "none"):
            try:
                return _convert(side, raw)
            except UserError as error:
                reasons += [] if _kind(side) == "none" else [str(error)]
        raise UserError("; ".join(reasons))
    name, inside = _generic(annotation)
    if name == "list":
        items = raw if isinstance(raw, list) else raw.strip("[] ").split(",")
        texts = [item if isinstance(raw, list) else item.strip("'\" ") for item in items]
        return [_convert(inside[0], text) for text in texts if text]
    if isinstance(raw, list):
        raise UserError(f"takes {_kind(annotation)}, not a list")
    if name == "Literal":
        choices = {str(choice).casefold(): choice for choice in map(ast.literal_eval, inside)}
        return choices[one_of("value", raw.strip().casefold(), choices)]
    try:
        return _scalar(name, raw)
    except UserError:
        raise
    except (ValueError, KeyError):
        raise UserError(f"takes {_kind(annotation)}, got {raw!r}") from None


def _scalar(kind: str, text: str) -> Any:
    word = text.strip().lower()
    if kind in ("float", "Share", "int", "Count"):
        number = float(word)
        whole = kind in ("int", "Count")
        low, high = {"Share": (0, 1), "Count": (0, math.inf)}.get(kind, (-math.inf, math.inf))
        if not (math.isfinite(number) and low <= number <= high) or (whole and number % 1):
            raise ValueError(text)
        return int(number) if whole else number
    if kind == "bool":
        return _BOOLEANS[word]
    if kind == "None":
        return dict.fromkeys(_NONE)[word]
    if kind == "Language":
        return resolve(text)
    if kind == "File" and text:
        path = Path(text).expanduser()
        if not path.exists():
            raise UserError(f"there is no file {text}")
        return str(path)
    return text
