"""Whose rules a handbook gives. Its pages say "we" and "you", and a question must say who."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from hopsmith.records import Analysis, Kind, Link, Mention
from hopsmith.text.names import contains, words

_INSIDERS = frozenset(("we", "our", "you", "your"))
_FEWEST_INSIDERS = 0.01  # of a page's words
_FEWEST_PAGES = 3  # that speak of a name as an employer
_STAFF = re.compile(r"(?:['’]s)? (?:staff|employee)")
_QUOTATION = re.compile(r'["“][^"“”]*["”]')


def find_houses(analyses: Iterable[Analysis]) -> dict[str, str]:
    """For each page that addresses its reader, the employer that it names most, if any."""
    pages = [analysis for analysis in analyses if addresses_the_reader(analysis.document.text)]
    employers: dict[str, set[str]] = defaultdict(set)
    staffed = set()
    for mention in filter(_is_name, (mention for page in pages for mention in page.mentions)):
        sentence, cut = mention.sentence, mention.sentence.passage.slice
        name = "the " * mention.entity.article + mention.text
        if has_staff := _STAFF.match(cut(mention.end, sentence.end)):
            staffed.add(name)
        if has_staff or words(cut(sentence.start, mention.start))[-1:] == ("at",):
            employers[name].add(sentence.source)
    names = sorted(name for name in staffed if len(employers[name]) >= _FEWEST_PAGES)
    houses = {}
    for page in pages:
        text = f"{page.document.title} {page.document.text}"
        counts = Counter({name: text.count(name.removeprefix("the ")) for name in names})
        if (top := counts.most_common(1)) and contains(text, top[0][0]):
            houses[page.document.source] = top[0][0]
    return houses


def addresses_the_reader(text: str) -> bool:
    """Whether `text` often says "we" or "you", outside quotations."""
    own = words(_QUOTATION.sub("", text))
    return sum(word in _INSIDERS for word in own) > _FEWEST_INSIDERS * len(own)


def _is_name(mention: Mention) -> bool:
    is_written = mention.link in (Link.NAME, Link.ALIAS)
    return is_written and mention.entity.kind in (Kind.ORGANISATION, Kind.THING)
