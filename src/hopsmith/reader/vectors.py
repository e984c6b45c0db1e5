"""Fixed word vectors, from a hub model's embedding table or from a file in GloVe's format."""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag
from transformers import AutoModel, AutoTokenizer

from hopsmith.records import HopsmithError
from hopsmith.runtime.weights import BaseModel

MOST_WORDS = 400_000  # these files list the commonest words first


class PieceVectors:
    """A word's vector is the mean of its pieces', so no word is unknown."""

    def __init__(self, base: BaseModel) -> None:
        folder = base.fetch()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        model = AutoModel.from_pretrained(folder, use_safetensors=True)
        table = model.get_input_embeddings().weight.detach()
        self.table: Tensor = (table - table.mean(0)) / table.std() / 2

    def __call__(self, words: Sequence[str]) -> Tensor:
        """(word, dimension)."""
        ids = self._tokenizer([f" {word}" for word in words], add_special_tokens=False).input_ids
        offsets = torch.tensor([0, *accumulate(map(len, ids[:-1]))])
        pieces = torch.tensor([i for row in ids for i in row], dtype=torch.long)
        return embedding_bag(pieces, self.table, offsets)


class FileVectors:
    """A word that the table lacks, also in lower case, is all zeros."""

    def __init__(self, words: Sequence[str], table: Tensor) -> None:
        self._words, self.table = list(words), table
        self._rows = {word: row for row, word in reversed(list(enumerate(words)))}

    @classmethod
    def read(cls, path: Path) -> Self:
        """Each line is a word and its numbers. A first line that gives the sizes is skipped."""
        words, rows, size = [], [], 0
        try:
            with path.open(encoding="utf-8-sig", newline="\n") as file:
                for line in islice(filter(str.strip, file), MOST_WORDS):
                    if not size and all(map(str.isdigit, line.split())) and len(line.split()) == 2:
                        continue
                    size = size or len(line.split()) - 1
                    word, *numbers = line.rstrip().rsplit(" ", size)  # a word may hold spaces
                    words.append(word)
                    rows.append(np.array(numbers, dtype=np.float32))
            if not size:
                raise ValueError("it holds no vectors")
            return cls(words, torch.from_numpy(np.stack(rows)).half())
        except (OSError, ValueError) as error:
            raise HopsmithError(f"Cannot read {path} as GloVe's UTF-8 text: {error}") from error

    @classmethod
    def restore(cls, stored: Mapping[str, Tensor]) -> Self:
        """The inverse of `stored`."""
        words = json.loads(stored["vectors.words"].to(torch.uint8).numpy().tobytes())
        return cls(words, stored["vectors.table"])

    def __call__(self, words: Sequence[str]) -> Tensor:
        """(word, dimension)."""
        rows = torch.tensor([self._rows.get(w, self._rows.get(w.lower(), -1)) for w in words])
        return self.table[rows].float() * (rows >= 0)[:, None]

    def stored(self) -> dict[str, Any]:
        """The table and its words as tensors, so that a model folder works without the file."""
        words = torch.frombuffer(bytearray(json.dumps(self._words).encode()), dtype=torch.uint8)
        return {"vectors.table": self.table, "vectors.words": words}
