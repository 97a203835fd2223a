"""The tables in a user's page of Markdown, as rows of text without their markup."""

import io
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from langequity.readers.user_rows import Rows, cell_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

#: A page is parsed whole, at ten times the cost of a CSV file. A larger file must be a bare table.
MOST_CELLS = 1_000_000
_HAS_TABLE = re.compile(r"^[ >]*\|? *:?-+:? *\|[ |:-]*$|^ *<table\b", re.MULTILINE)
_MARKUP = re.compile(r"[*`\[<&\\]|\b_")
# What is raised or lowered after a digit is a footnote's mark or a spread. Flags go too.
_ASIDE = re.compile(r"(?<=[\d*%])\s*<(su[pb]|small)>.*?</\1>|\[\^\w+\]|[🇦-🇿]{2} ?")


class Table(NamedTuple):
    rows: Rows
    #: The heading of its section, and the paragraph before it.
    caption: str = ""
    #: The paragraph after it, which may be another table's caption.
    after: str = ""


def tables(text: str) -> list[Table]:
    """Return a page's tables, in Markdown or HTML. Rows are numbered by their lines."""
    count = len(_HAS_TABLE.findall(text))
    lines = text.strip().split("\n") if count else []
    # One table without prose or markup is read ten times faster as separated text.
    is_bare = count == 1 and all(line.startswith("|") for line in lines)
    if not count or (is_bare and not _MARKUP.search(text) and not _ASIDE.search(text)):
        return []
    if len(lines) * max(line.count("|") + 1 for line in lines) > MOST_CELLS:
        return []
    # A table that was pasted into a block of code is a table still.
    source = re.sub(r"(?m)^ *```.*$", "", _ASIDE.sub("", text))
    # A blank line would end a block of HTML.
    source = re.sub(r"(?s)<table\b.*?</table>", lambda at: at[0].replace("\n", "\n<!---->"), source)
    found: list[Table] = []
    heading = paragraph = ""
    for kind, words, rows in _blocks(source):
        if rows:
            found.append(Table(rows, f"{heading} {paragraph}".strip()))
        elif found and not paragraph and not found[-1].after:
            found[-1] = found[-1]._replace(after=words)
        heading, paragraph = (words, "") if kind == "heading" else (heading, words)
    return found


def _blocks(source: str) -> Iterator[tuple[str, str, Rows]]:
    """Yield each heading and paragraph with its text, and each table with its rows."""
    from markdown_it.tree import SyntaxTreeNode

    for node in SyntaxTreeNode(_parser(inline=False).parse(source)).walk(include_self=False):
        if node.type in ("heading", "paragraph"):
            yield node.type, _plain(node.children[0].content), {}
        elif node.type == "table":
            rows = [row for part in node.children for row in part.children]
            cells = [[_plain(cell.children[0].content) for cell in row.children] for row in rows]
            lines = [row.map[0] + 1 for row in rows if row.map]
            yield node.type, "", dict(zip(lines, cells, strict=True))
        elif node.type == "html_block" and node.map and "</td>" in node.content:
            # Without `th` and `thead`, pandas leaves the headings as rows of text.
            html = re.sub(r"(</?)th\b", r"\1td", re.sub(r"(</?)thead\b", r"\1tbody", node.content))
            for table in _html_tables(html):
                cells = [list(map(cell_text, row)) for row in table.fillna("").to_numpy()]
                yield "table", "", dict(enumerate(cells, node.map[0] + 1))


def _html_tables(html: str) -> list[pd.DataFrame]:
    try:
        return pd.read_html(io.StringIO(html), flavor="lxml", thousands=None, keep_default_na=False)
    except ValueError:  # it holds only pictures
        return []


def _plain(text: str) -> str:
    if "\n" not in text and not _MARKUP.search(text):
        return text
    tokens = _parser(inline=True).parseInline(text)[0].children or []
    gaps = {"softbreak": " ", "hardbreak": " ", "html_inline": " ", "image": ""}
    return " ".join("".join(gaps.get(each.type, each.content) for each in tokens).split())


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable([] if inline else ["inline", "code"])
