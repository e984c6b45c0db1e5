"""The prose of a Markdown file."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from hopsmith.corpus.limits import DEEPEST_MARKDOWN, too_deep
from hopsmith.corpus.prose import Prose, normalise
from hopsmith.corpus.templating import strip_templating
from hopsmith.corpus.wrapping import Unwrapper

_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": DEEPEST_MARKDOWN + 2})
    .enable(["table", "strikethrough"])
    .use(footnote_plugin)
)
_DIRECTIVE = re.compile(r"^(?::::|!!! |\[\[?_?TOC_?\]).*", re.MULTILINE)
_LABEL = re.compile(r"^\[(?:[ xX]|![A-Za-z]+)\](?:\s+|$)")  # a task's box, or an alert's kind
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
_UNPAIRED_BOLD = re.compile(r"(?<![^\s])\*\*(?=\w)|(?<=[\w.:!?])\*\*(?![^\s])")
_BROKEN_TABLE = re.compile(r"^\|.*|\| *:?-{3,}:? *\|.*")  # one that the parser took for a paragraph


def read_markdown(text: str) -> Prose:
    """The title and the paragraphs. Front matter, template tags, code, tables and HTML go."""
    title, text = strip_templating(normalise(text))
    tokens = _PARSER.parse(_DIRECTIVE.sub("", text))
    if any(token.level > DEEPEST_MARKDOWN for token in tokens):
        raise too_deep(DEEPEST_MARKDOWN)
    unwrapper = Unwrapper(text)
    paragraphs: list[str] = []
    for opener, token in pairwise(tokens):
        if opener.type == "paragraph_open":
            paragraphs.append(_plain(token, unwrapper))
        elif opener.type == "heading_open" and not title and not any(paragraphs):
            title = _plain(token, unwrapper)
    return Prose.of(title, paragraphs)


def _plain(inline: Token, unwrapper: Unwrapper) -> str:
    lines, struck = [""], False
    for token in inline.children or []:
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type in ("softbreak", "hardbreak") or _is_line_break(token):
            lines.append("")
        elif token.type in ("text", "code_inline") and not struck:
            lines[-1] += token.content
    text = _BROKEN_TABLE.sub("", "".join(unwrapper.pieces(lines)))
    return _UNPAIRED_BOLD.sub("", _WIKI_LINK.sub(r"\1", _LABEL.sub("", text))).strip()


def _is_line_break(token: Token) -> bool:
    return token.type == "html_inline" and token.content.lower().startswith("<br")
