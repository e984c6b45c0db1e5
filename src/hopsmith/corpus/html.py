"""The prose of a web page."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from hopsmith.corpus.limits import DEEPEST_HTML, too_deep
from hopsmith.corpus.prose import Prose, one_line
from hopsmith.corpus.templating import strip_templating
from hopsmith.corpus.wrapping import Unwrapper

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    """address article aside blockquote body center dd details div dl fieldset figure footer form
    header hr li main nav ol p pre section table td tr ul""".split()
)
_DROPPED = frozenset(
    """aside audio button canvas caption del dialog dt figure footer head iframe label legend math
    menu nav noscript object pre rt s script select strike style summary svg template textarea th
    title video""".split()
)
_DROPPED_ROLES = frozenset(
    "banner complementary contentinfo dialog doc-noteref menu navigation note search".split()
)
_DROPPED_NAMES = frozenset(
    """breadcrumb breadcrumbs cookie-banner footer headerlink menu nav navbar navigation pagination
    references sidebar site-footer site-header skip-link sr-only toc visually-hidden""".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SITE_NAME = re.compile(r" [-|–—·] .*")


def read_html(text: str) -> Prose:
    """The title and the paragraphs. Navigation, page furniture, code and data tables go."""
    title, text = strip_templating(text)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(f"{text} ".encode(), parser)
    if page is None:
        return Prose("", ())
    _check_depth(page)
    main = page.xpath("//main[not(@hidden)] | //*[@role='main']")
    unwrapper = Unwrapper(text)
    paragraphs: list[str] = []
    for tag, content in _blocks(main[0] if len(main) == 1 else page):
        lines = [line for line in map(one_line, content.split("\n")) if line]
        block = "".join(unwrapper.pieces(lines))
        if tag not in _HEADINGS:
            paragraphs.append(block)
        elif tag == "h1":
            title = title or block
    stated = _SITE_NAME.sub("", one_line(page.findtext(".//title") or ""))
    return Prose.of(title or stated, paragraphs)


def _check_depth(page: HtmlElement) -> None:
    level = [page]
    for _ in range(DEEPEST_HTML):
        level = [child for element in level for child in element]
    if level:
        raise too_deep(DEEPEST_HTML)


def _blocks(root: HtmlElement) -> Iterator[tuple[str, str]]:
    """Each run of text between block boundaries, with the tag of the block that holds it."""
    open_blocks, text, unlinked, links = ["body"], "", "", 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, starts = str(element.tag), event == "start"
        blank_line = tag == "br" and starts and text.rstrip(" \t\r\n").endswith("\v")
        if tag in _BLOCKS or blank_line or (element is root and not starts):
            # A block that is nothing but links is a menu, whatever its tag.
            if open_blocks[-1] in _HEADINGS or any(map(str.isalnum, unlinked)):
                yield open_blocks[-1], text
            text = unlinked = ""
        if tag in _BLOCKS:
            open_blocks = [*open_blocks, tag] if starts else open_blocks[:-1]
        if tag == "a" and element.get("href") is not None:
            links += 1 if starts else -1
        if starts and element is not root and _is_dropped(element):
            walk.skip_subtree()
            continue
        piece = ("\v" if tag == "br" else element.text) if starts else element.tail
        text += piece or ""
        unlinked += "" if links else piece or ""


def _is_dropped(element: HtmlElement) -> bool:
    if element.tag in ("html", "body"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    is_banner = element.tag == "header" or "header" in names
    return (
        element.tag in _DROPPED
        or element.get("role") in _DROPPED_ROLES
        or not _DROPPED_NAMES.isdisjoint(names)
        or element.get("hidden") is not None
        or element.get("aria-hidden") == "true"
        or bool(_HIDDEN.search(element.get("style", "")))
        or (is_banner and next(element.iterancestors("article", "main"), None) is None)
        or (element.tag == "sup" and element.find(".//a") is not None)  # a footnote's mark
        or (element.tag == "table" and not _is_layout(element))
    )


def _is_layout(table: HtmlElement) -> bool:
    """Old pages and emails are laid out in a table, which then holds whole sections."""
    sections = "td//h1 or td//h2 or td[count(p) > 2]"
    holds_sections = table.xpath(f"not(.//th) and boolean(.//tr[{sections}])")
    return table.get("role") == "presentation" or bool(holds_sections)
