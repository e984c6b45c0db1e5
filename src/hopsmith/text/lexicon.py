"""The closed word lists that the parse relies on."""

from hopsmith.records import Kind

_CATEGORIES = {
    Kind.WORK: """album anthology ballad biography book collection comedy comic documentary drama ep
        episode essay film game journal magazine manga memoir miniseries mixtape movie musical
        newspaper novel novella opera painting play poem program programme rhyme sequel serial
        series show single sitcom song soundtrack story symphony thriller""",
    Kind.ORGANISATION: """academy agency airline association band bank brand chain channel charity
        club college commission committee company conglomerate corporation council department
        developer division duo federation firm foundation franchise group institute institution
        label league manufacturer network orchestra organisation organization party regiment
        retailer school society studio subsidiary team trio union university""",
    Kind.PLACE: """airport arena bay borough bridge building capital castle cathedral church city
        community country county dam district hamlet highway hotel island kingdom lake mall
        mountain municipality museum neighborhood neighbourhood parish park peak province range
        region reservoir resort river road skyscraper stadium state station street suburb temple
        theater theatre tower town township tributary valley village volcano""",
    Kind.EVENT: """battle campaign ceremony championship competition conference cup edition election
        festival final hurricane match race season siege storm tour tournament war""",
    Kind.THING: """aircraft award breed car character cocktail engine family genus language medal
        model plant prize ship software species system""",
}
CATEGORY_KINDS = {noun: kind for kind, nouns in _CATEGORIES.items() for noun in nouns.split()}

_SYNONYMS = (
    "film movie documentary comedy thriller",
    "band group duo trio",
    "series show sitcom program programme miniseries",
    "club team",
    "book novel novella memoir",
    "song single ballad",
    "company firm corporation manufacturer conglomerate retailer",
)
_USUAL_NOUNS = {noun: group.split()[0] for group in _SYNONYMS for noun in group.split()}


def usual_noun(category: str) -> str:
    """The commonest noun for a category: "film" for "movie"."""
    return _USUAL_NOUNS.get(category, category)


# With the category nouns, these make names that every country has one of: "the Supreme Court".
_INSTITUTIONS = """assembly board cabinet central chamber congress convention court federal general
    government house independent minister ministry national office parliament police president
    presidents prime senate supreme vice world"""
GENERIC_WORDS = frozenset((*CATEGORY_KINDS, *_INSTITUTIONS.split()))

ENTITY_KINDS = {
    "PERSON": Kind.PERSON,
    "ORG": Kind.ORGANISATION,
    "GPE": Kind.PLACE,
    "LOC": Kind.PLACE,
    "FAC": Kind.PLACE,
    "WORK_OF_ART": Kind.WORK,
    "LAW": Kind.THING,
    "PRODUCT": Kind.THING,
    "EVENT": Kind.EVENT,
    "DATE": Kind.DATE,
    "QUANTITY": Kind.QUANTITY,
    "MONEY": Kind.QUANTITY,
    "PERCENT": Kind.QUANTITY,
    "CARDINAL": Kind.QUANTITY,
    "NORP": Kind.NATIONALITY,
    "LANGUAGE": Kind.NATIONALITY,
}

# Roles that one person holds at a time. "CNN anchor X" does not make X the anchor of CNN.
SOLE_ROLES = frozenset(
    """administrator author boss captain ceo chair chairman chairperson chairwoman chancellor chief
    coach commander composer creator director editor emir emperor father founder frontman general
    governor head husband inventor king leader manager mate mayor minister mother nominee officer
    owner predecessor premier president principal queen secretary speaker successor sultan widow
    wife winner""".split()
)
# Those of them that never pass to someone else.
LASTING_ROLES = frozenset(
    "author composer creator father founder inventor mother predecessor successor widow".split()
)

# A name that ends in one of these takes "the", even where the document uses it without.
TAKES_ARTICLE = frozenset(
    """academy administration agency association commission committee company council emirates
    federation foundation institute islands kingdom league netherlands orchestra organisation
    organization party philippines republic river service society states uk union us u.k. u.s.
    usa""".split()
)

_TIES = (
    ("father mother", "son daughter child"),
    ("husband", "wife"),
    ("uncle aunt", "nephew niece"),
    ("grandfather grandmother", "grandson granddaughter"),
    ("brother sister cousin", ""),
)
# Each noun for a relative, and those that tell of the same tie from its other end.
RELATIVES = {
    noun: frozenset(others.split())
    for tie in _TIES
    for nouns, others in (tie, tie[::-1])
    for noun in nouns.split()
}

PRONOUN_GENDERS = {"he": "m", "him": "m", "his": "m", "she": "f", "her": "f"}

# Nouns too vague to be a key noun phrase.
VAGUE_NOUNS = frozenset(
    """addition amount area aspect case day detail end example fact form information instance
    issue item kind lot matter member month name number one option order other part people percent
    person place point problem question reason rest result role section side sort step term thing
    time today tomorrow total type use variety version way week work year yesterday""".split()
)
