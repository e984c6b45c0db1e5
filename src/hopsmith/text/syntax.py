"""Small questions about a dependency tree."""

from spacy.tokens import Span, Token

from hopsmith.text.lexicon import SOLE_ROLES, TAKES_ARTICLE

SUBJECTS = ("nsubj", "nsubjpass")
_UNREAL = frozenset(("will", "would", "could", "might", "may", "'ll", "'d", "to"))
_VOUCHING = frozenset(("announce", "confirm", "report", "reveal"))  # unlike "claim" or "say"
_HEDGES = frozenset(
    """allegedly almost nearly neither never no perhaps possibly probably purportedly reportedly
    supposedly""".split()
)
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
    """Whether the writer states this clause as so: not denied, supposed, foretold or claimed."""
    for child in verb.children:
        if child.dep_ == "neg" or (child.dep_ == "aux" and child.lower_ in _UNREAL):
            return False
        if child.dep_ in ("advmod", *SUBJECTS) and any(
            t.lower_ in _HEDGES for t in (child, *child.lefts)
        ):
            return False
        if child.dep_ == "mark" and child.lower_ in _CONDITIONS:
            return False
    if verb.dep_ in ("ccomp", "xcomp", "csubj", "pcomp"):
        return verb.head.lemma_ in _VOUCHING and verb.dep_ == "ccomp" and is_asserted(verb.head)
    return verb.dep_ not in ("conj", "advcl") or is_asserted(verb.head)


def defining_noun(sentence: Span) -> Token | None:
    """The noun that says what the subject is: "film" in "Alien is a 1979 film"."""
    nouns = children(sentence.root, "attr") if sentence.root.lemma_ == "be" else []
    return nouns[0] if nouns and nouns[0].pos_ == "NOUN" else None


def takes_article(name: Span) -> bool:
    """Whether the "the" before a name is its own, as it is not in "the Newsweek manager"."""
    before = name.doc[max(name.start - 1, 0)]
    stated = before.lower_ == "the" and before.head in name and before not in name
    return stated or name[-1].lower_ in TAKES_ARTICLE


def is_shared_role(role: Token) -> bool:
    """Whether others may have the role too: "a spokesman", "the former mayor", "CNN anchor"."""
    before = {token.lower_ for token in role.doc[max(role.i - 3, 0) : role.i]}
    own = {child.lower_ for child in role.children}
    if not (before | own).isdisjoint(("former", "formerly", "ex", "co", "late")):
        return True
    if not own.isdisjoint(("a", "an")):
        return True
    is_definite = "the" in own or bool(children(role, "poss") or children(role.head, "poss"))
    return not is_definite and role.lower_ not in SOLE_ROLES


def describing_noun(name: Span) -> Token | None:
    """The noun beside a name that says what it is: "the band Queen", or "Queen, a band"."""
    root = name.root
    beside = children(root, "appos")
    if root.dep_ == "appos":
        beside.insert(0, root.head)
    beside += [token for token in reversed(children(root, "compound", "nmod")) if token not in name]
    return next((token for token in beside if token.tag_ == "NN"), None)
