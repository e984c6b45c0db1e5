"""``python -m hopsmith``."""

from hopsmith.cli.app import app

app(prog_name="hopsmith")
