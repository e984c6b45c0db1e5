"""Filling in an HTML page. Every value is escaped, and nothing is fetched from elsewhere."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined


def asset(name: str) -> str:
    """The text of a template, a style sheet or a script."""
    return (files("hopsmith.export") / "page" / name).read_text(encoding="utf-8")


def render(template: str, **values: object) -> str:
    """The page that `template` makes of `values`."""
    templates = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return templates.from_string(asset(template)).render(style=asset("report.css"), **values)
