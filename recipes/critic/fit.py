"""Fit the critic to judged steps and questions, and score it by cross-validation.

Usage: python fit.py LABELS > critic.json

The first table is for facts, worded or refused, and the second for worded steps and questions. Five
folds are split by document. A question lies in the fold of its last step. A step with no
verdict of its own counts only through its questions. A fact that nobody judged has, in place of a
verdict, the chance that the critic gave its wording.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from zlib import crc32

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from hopsmith.generator.features import crossed

FOLDS, PENALTY, RAREST = 5, 5.0, 4


def matrix(rows: list[dict]) -> tuple[Tensor, list[str]]:
    """The values of the features that are not rare, and their names."""
    rows = [row.get("fact", {}) | row["features"] for row in rows]
    counts = Counter(name for row in rows for name in row)
    names = sorted(name for name, count in counts.items() if count >= RAREST)
    columns, values = {name: n for n, name in enumerate(names)}, torch.zeros(len(rows), len(names))
    for own, row in zip(values, rows, strict=True):
        kept = row.keys() & columns
        own[[columns[name] for name in kept]] = torch.tensor([float(row[name]) for name in kept])
    return values, names


class Problem:
    """Steps, then questions. A question's chance is the product of its steps' and its join's."""

    def __init__(self, rows: list[dict]) -> None:
        steps, questions = ([r for r in rows if ("steps" in r) == kind] for kind in (False, True))
        self.rows = steps + questions
        (self.steps, step_names), (self.joins, join_names) = matrix(steps), matrix(questions)
        self.names = {"step": step_names, "join": join_names}
        numbers = {step["id"]: number for number, step in enumerate(steps)}
        self.uses = torch.zeros(len(questions), len(steps))
        for own, question in zip(self.uses, questions, strict=True):
            own[[numbers[step] for step in question["steps"]]] = 1
        self.good = torch.tensor([float(row.get("good", 0)) for row in self.rows])
        self.judged = torch.tensor(["good" in row for row in self.rows])
        sources = {step["id"]: step["document"] for step in steps}
        documents = (row.get("document") or sources[row["steps"][-1]] for row in self.rows)
        self.folds = torch.tensor([crc32(name.encode()) % FOLDS for name in documents])

    def log_chances(self, weights: list[Tensor]) -> Tensor:
        """The log probability that each row is good."""
        steps = logsigmoid(self.steps @ weights[0])
        return torch.cat([steps, self.uses @ steps + logsigmoid(self.joins @ weights[1])])

    def fit(self, rows: Tensor) -> list[Tensor]:
        """The weights of the highest penalised likelihood of `rows`."""
        weights = [torch.zeros(len(names), requires_grad=True) for names in self.names.values()]
        optimizer = torch.optim.LBFGS(weights, max_iter=150, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            logs = self.log_chances(weights).clamp(max=-1e-6)
            likelihood = torch.lerp((-logs.expm1()).log(), logs, self.good)[
                rows & self.judged
            ].sum()
            value = PENALTY / 2 * torch.cat(weights).square().sum() - likelihood
            value.backward()
            return value

        optimizer.step(loss)
        return [own.detach() for own in weights]

    def model(self) -> dict[str, dict[str, float]]:
        """The weights by name, fitted to every row."""
        fitted = zip(self.names.items(), self.fit(torch.ones_like(self.judged)), strict=True)
        return {
            part: {name: round(float(weight), 3) for name, weight in zip(names, own, strict=True)}
            for (part, names), own in fitted
        }

    def held_out(self) -> Tensor:
        """Each row's chance, by the model of the other folds."""
        chances = torch.zeros(len(self.rows))
        for fold in range(FOLDS):
            inside = self.folds == fold
            chances[inside] = self.log_chances(self.fit(~inside)).exp()[inside]
        return chances


def report(problem: Problem, chances: Tensor) -> None:
    """Print the area under the ROC curve, and what share of the rows above each bar is good."""
    groups = [(row["corpus"], "questions" if "steps" in row else "steps") for row in problem.rows]
    for group in sorted(set(groups)):
        rows = torch.tensor([own == group for own in groups]) & problem.judged
        scores, good = chances[rows], problem.good[rows] > 0.5
        area = (scores[good][:, None] > scores[~good]).float().mean()
        bars = (0, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7)
        shares = (f"{bar}: {good[scores > bar].sum()}/{(scores > bar).sum()}" for bar in bars)
        print(*group, f"AUC {area:.2f}", *shares, sep="  ", file=sys.stderr)


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    labels = [json.loads(line) for line in lines]
    worded = Problem([row for row in labels if "features" in row])
    facts = Problem(
        [
            row | {"features": crossed(row["fact"])}
            for row in labels
            if {"fact", "good"} <= row.keys()
        ]
    )
    for problem in (facts, worded):
        report(problem, problem.held_out())
    print(json.dumps({"fact": facts.model()["step"], **worded.model()}, indent=0))
