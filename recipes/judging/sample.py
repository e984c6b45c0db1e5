"""Print a random sample of records for a blind judge: the question, the answer and the passages.

Usage: python sample.py QUESTIONS SIZE
"""

import random
import sys

from hopsmith import read_examples


def main(path: str, size: int) -> None:
    """Print `size` records, chosen with a fixed seed."""
    examples = read_examples(path)
    for example in random.Random(0).sample(examples, min(size, len(examples))):
        print(f"ID: {example.id[:8]}\nQuestion: {example.question}\nAnswer: {example.answer}")
        for title, sentences in example.context:
            print(f"Passage ({title}): {''.join(sentences)}")
        print()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
