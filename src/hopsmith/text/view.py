"""What the parser is shown: a passage without the things that mislead it.

Brackets and nicknames are left out, and a title such as "Get Him to the Greek" becomes one plain
proper noun. Each token keeps its offsets in the document.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from hopsmith.records import Passage
from hopsmith.text.names import content_words, split_title

ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_NICKNAME = re.compile(r"\b[A-Z][\w.]+ ([\"“][A-Z][\w. ]{1,20}[\"”])(?= [A-Z])")
_QUOTED = re.compile(
    r"(?<!\w)(?:[\"“]([^\"“”]{1,90}?)[.,]?[\"”]|['‘]([A-Z].{1,90}?)[.,]?['’])(?!\w)"
)
_NAME_CHARACTER = r"(?:[^,;.\"“]|(?<=\b\w)\.|(?<=\b(?:Jr|Sr|St|Co))\.|(?<=\b(?:Inc|Ltd))\.)"
_OPENING = re.compile(rf"(?:The )?([A-Z0-9]{_NAME_CHARACTER}*?) *(?:,| (?:is|was|are|were) )")
STAND_IN = "Solaris"  # any plain proper noun would do


@dataclass(frozen=True, slots=True)
class View:
    """A passage as tokens. `bounds` has the document offsets of each."""

    passage: Passage
    doc: Doc
    bounds: list[tuple[int, int]]
    stand_ins: dict[int, bool]  # the tokens that replace a title, and whether it was in quotes
    titles: frozenset[tuple[int, int]]  # the offsets of the names that are a document's title
    opening: int | None  # the offset of the name that the document opens by defining

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where `span` lies in the document."""
        return self.bounds[span.start][0], self.bounds[span.end - 1][1]

    def text(self, span: Span) -> str:
        """The document's own text for `span`."""
        return self.passage.slice(*self.offsets(span))


class Viewer:
    """Makes views, knowing the titles of the corpus."""

    def __init__(self, nlp: Language, titles: Iterable[str]) -> None:
        self._nlp = nlp
        self._titles = PhraseMatcher(nlp.vocab)
        names = {split_title(title)[0] for title in titles}
        self._titles.add("title", [nlp.make_doc(name) for name in names if _is_name(name)])

    def __call__(self, passage: Passage) -> View:
        """The unparsed view of `passage`."""
        text = passage.text
        raw = self._nlp.make_doc(text)
        hidden = [m.span() for m in ASIDE.finditer(text)]
        hidden += [m.span(1) for m in _NICKNAME.finditer(text)]
        skipped = {offset for start, end in hidden for offset in range(start, end)}
        matches = self._titles(raw, as_spans=True)
        opening = _opening_name(raw, skipped, passage.title) if passage.start == 0 else None
        matches = filter_spans([*matches, *([opening] if opening else [])])
        replaced = {(t.start_char, t.end_char): False for t in matches if _misleads(t)}
        for match in _QUOTED.finditer(text):
            if _is_title_case(match[match.lastindex or 1]):
                replaced[match.span(match.lastindex or 1)] = True

        tokens: list[tuple[str, int, int]] = []
        stand_ins: dict[int, bool] = {}
        title_ends = dict(sorted(replaced.keys()))
        for token in raw:
            start = token.idx
            if token.is_space or start in skipped or (tokens and start < tokens[-1][2]):
                continue
            if start in title_ends:
                stand_ins[len(tokens)] = replaced[start, title_ends[start]]
                tokens.append((STAND_IN, start, title_ends[start]))
            else:
                tokens.append((token.text, start, start + len(token)))
        spaces = [text[start - 1].isspace() for _, start, _ in tokens[1:]] + [False]
        base = passage.start
        return View(
            passage,
            Doc(self._nlp.vocab, [word for word, _, _ in tokens], spaces[: len(tokens)]),
            [(base + start, base + end) for _, start, end in tokens],
            stand_ins,
            frozenset((base + t.start_char, base + t.end_char) for t in matches),
            opening.start_char if opening else None,
        )


def _opening_name(raw: Doc, hidden: set[int], title: str) -> Span | None:
    """The name before the first "is" or "was", where it is some form of the title."""
    shown = "".join(" " if i in hidden else c for i, c in enumerate(raw.text[:400]))
    match = _OPENING.match(shown)
    if not match or not _is_title_case(match[1]):
        return None
    title = split_title(title)[0]
    own, given = content_words(match[1]), content_words(title)
    common = content_words(" ".join(word for word in title.split() if word.islower()))
    if not given or 2 * len(own & given) < len(given) or common - own:  # "Cher filmography"
        return None
    return raw.char_span(*match.span(1))


def _is_name(title: str) -> bool:
    """Whether a title is a proper name, unlike "Parody film"."""
    first, *rest = title.split() or [""]
    return not rest or first[0].isdigit() or any(not word.islower() for word in rest)


def _is_title_case(text: str) -> bool:
    parts = text.split()
    if not parts or parts[0].islower() or parts[-1].islower() or text != text.strip():
        return False
    return all(not word.islower() or len(word) <= 4 for word in parts)


def _misleads(title: Span) -> bool:
    """Whether a title has words that would parse as grammar, and is no part of a longer one."""
    following = title.doc[title.end : title.end + 1].text
    shown = (token for token in title if not token.is_quote)
    plain = all(token.text[0].isupper() and not token.is_stop for token in shown)
    return len(title) > 1 and not plain and not following[:1].isupper()
