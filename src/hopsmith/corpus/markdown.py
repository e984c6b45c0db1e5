"""The prose of a Markdown file."""

import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin)
)
_TEMPLATE_BLOCK = re.compile(
    r"\{%-?\s*(comment|highlight|raw)\b.*?\{%-?\s*end\1\s*-?%\}", re.DOTALL
)
_TEMPLATE_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}|\{:[^}\n]*\}", re.DOTALL)


def read_markdown(text: str) -> tuple[str, list[str]]:
    """The title and the paragraphs. Front matter, template tags, code, tables and HTML go."""
    tokens = _PARSER.parse(_TEMPLATE_TAG.sub("", _TEMPLATE_BLOCK.sub("", text)))
    title, paragraphs = "", []
    for opener, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "front_matter":
            title = _front_matter_title(token.content)
        elif opener and opener.type == "paragraph_open":
            paragraphs.append(_plain(token))
        elif opener and opener.type == "heading_open" and not title and not paragraphs:
            title = _plain(token)
    return title, paragraphs


def _front_matter_title(source: str) -> str:
    try:
        fields = yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError:
        return ""
    title = fields.get("title") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else ""


def _plain(inline: Token) -> str:
    return "".join(_pieces(inline.children or [])).strip()


def _pieces(tokens: list[Token]) -> Iterator[str]:
    struck = False
    for token in tokens:
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            yield " "
        elif token.type in ("text", "code_inline") and not struck:
            yield token.content
