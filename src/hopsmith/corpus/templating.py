"""What site generators add to a text file: front matter and template tags."""

import re
import tomllib

import yaml

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(\s*(?:#[^\n]*\n\s*)*[\w\"' -]+[:=].*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
_BLOCK = re.compile(r"\{%-?\s*(comment|highlight|raw)\b.*?\{%-?\s*end\1\s*-?%\}", re.DOTALL)
# A tag ends before the next one of its kind opens, so a stray "{{" swallows no prose.
_TAG = r"(?:\{%(?:(?!\{%).)*?%\}|\{\{(?:(?!\{\{|\n\n).)*?\}\}|\{[:#][^{}\n]*\})"
_EMPHASISED_TAG = re.compile(rf"(?<!\S)(\*{{1,3}}|_{{1,3}}){_TAG}\1|{_TAG}", re.DOTALL)


def strip_templating(text: str) -> tuple[str, str]:
    """The title in the front matter, if any, and the text without front matter or tags."""
    match = _FRONT_MATTER.match(text)
    title, body = (_title(match[1], match[2]), text[match.end() :]) if match else ("", text)
    return _without_tags(title).strip(), _without_tags(body)


def _without_tags(text: str) -> str:
    return _EMPHASISED_TAG.sub("", _BLOCK.sub("", text))


def _title(fence: str, source: str) -> str:
    try:
        fields = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError:
        return ""
    title = fields.get("title") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else ""
