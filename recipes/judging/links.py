"""Print a random sample of pronoun and alias links, each in its context, for a judge.

Usage: python links.py DOCUMENTS SIZE
"""

import random
import sys

from hopsmith import load_corpus
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline


def main(path: str, size: int) -> None:
    """Print `size` links, chosen with a fixed seed. The mention is between << and >>."""
    analyses = analyse(load_corpus(path).documents, load_pipeline())
    links = [(a.document, m) for a in analyses for m in a.mentions if m.antecedent]
    for number, (document, mention) in enumerate(random.Random(0).sample(links, size)):
        before = document.text[max(mention.start - 600, 0) : mention.start]
        after = document.text[mention.end : mention.sentence.end]
        print(f"{number} [{mention.link}] {document.title}: ...{before}<<{mention.text}>>{after}")
        print(f"   LINKED TO: {mention.entity.name}\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
