"""The limits on input. Whatever is past one is refused by name, never cut short."""

from hopsmith.records import HopsmithError

LARGEST_TEXT = 50_000_000  # bytes of text, Markdown or HTML
LARGEST_FILE = 500_000_000  # bytes of any other file, and of a DOCX once it is unpacked
LONGEST_PARAGRAPH = 100_000  # characters
DEEPEST_MARKDOWN = 100  # levels; a list and its item are one each
DEEPEST_JSON = 100
DEEPEST_HTML = 1000  # a tag that is never closed is a level, so old pages run deep


def check_size(size: int, limit: int) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        raise HopsmithError(f"larger than {limit // 1_000_000} MB; split it")


def too_deep(limit: int) -> HopsmithError:
    """The error for nesting of more than `limit` levels."""
    return HopsmithError(f"nested more than {limit:,} levels deep; flatten it")
