"""Small questions about a dependency tree."""

from spacy.tokens import Span, Token

SUBJECTS = ("nsubj", "nsubjpass")
_UNREAL = frozenset(("will", "would", "could", "might", "may", "'ll", "'d", "to"))
_CONDITIONS = frozenset(("if", "unless", "whether", "until"))


def children(token: Token, *labels: str) -> list[Token]:
    """The children of `token` that have one of `labels`."""
    return [child for child in token.children if child.dep_ in labels]


def first_conjunct(token: Token) -> Token:
    """The item of a coordination that carries its grammatical role."""
    while token.dep_ == "conj":
        token = token.head
    return token


def subject_of(verb: Token) -> Token | None:
    """The subject of `verb`: its own, or the one that it shares or modifies."""
    if own := children(verb, *SUBJECTS):
        relative = own[0].tag_ in ("WP", "WDT") and first_conjunct(verb).dep_ == "relcl"
        return first_conjunct(verb).head if relative else own[0]
    if verb.dep_ == "acl" and verb.tag_ in ("VBN", "VBG", "VBD"):
        return verb.head
    if verb.dep_ == "conj" or (verb.dep_ == "advcl" and verb.tag_ in ("VBN", "VBG")):
        return subject_of(verb.head) if verb.head.pos_ in ("VERB", "AUX") else None
    return None


def is_asserted(verb: Token) -> bool:
    """Whether the writer states this clause as so: not denied, supposed, foretold or reported."""
    for child in verb.children:
        if child.dep_ == "neg" or (child.dep_ == "aux" and child.lower_ in _UNREAL):
            return False
        if child.dep_ == "mark" and child.lower_ in _CONDITIONS:
            return False
    if verb.dep_ in ("ccomp", "xcomp", "csubj", "pcomp"):
        return False
    return verb.dep_ not in ("conj", "advcl") or is_asserted(verb.head)


def defining_noun(sentence: Span) -> Token | None:
    """The noun that says what the subject is: "film" in "Alien is a 1979 film"."""
    nouns = children(sentence.root, "attr") if sentence.root.lemma_ == "be" else []
    return nouns[0] if nouns and nouns[0].pos_ == "NOUN" else None


def takes_article(name: Span) -> bool:
    """Whether the "the" before a name is its own, as it is not in "the Newsweek manager"."""
    before = name.doc[max(name.start - 1, 0)]
    return before.lower_ == "the" and before.head in name and before not in name


def describing_noun(name: Span) -> Token | None:
    """The noun beside a name that says what it is: "the band Queen", or "Queen, a band"."""
    root = name.root
    beside = children(root, "appos")
    if root.dep_ == "appos":
        beside.insert(0, root.head)
    beside += [token for token in reversed(children(root, "compound", "nmod")) if token not in name]
    return next((token for token in beside if token.tag_ == "NN"), None)
