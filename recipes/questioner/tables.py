"""Score the questions that `ablations.py` wrote, and plot Yu et al.'s Figures 3 and 4.

Usage: python recipes/questioner/tables.py TEST FOLDER FIGURE.png

It needs matplotlib. Each row has a run's scores, then its paired difference from the full model's.
"""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

from hopsmith import read_examples
from hopsmith.metrics.intervals import Score
from hopsmith.metrics.questions import question_metrics

FULL, SHARES, GAMMAS = "many-all-0.4", ("none", "half", "all"), (0.0, 0.4, 0.8)
examples, metrics, bleu = read_examples(sys.argv[1]), {}, {}
for path in sorted(Path(sys.argv[2]).glob("*.json")):
    written = json.loads(path.read_text(encoding="utf-8"))
    questions, golds = [written[e.id] for e in examples], [e.question for e in examples]
    metrics[path.stem] = question_metrics(questions, golds)
for run, own in metrics.items():
    print(run)
    for name in [name for name in ("bleu_4", "meteor", "rouge_l") if name in own]:
        score = Score.resampled(own[name].of, len(examples))
        gain = Score.resampled(own[name].of, len(examples), metrics[FULL][name].of)
        print(f"  {name} {score} {gain}")
        bleu.setdefault(run, score)

figure = Figure((8, 3), layout="constrained")
left, right = figure.subplots(1, 2, sharey=True)
for axes, places, runs, label in (
    (left, SHARES, [f"many-{share}" for share in SHARES], "all the labels"),
    (left, SHARES, [f"few-{share}" for share in SHARES], "2,000 labels"),
    (right, GAMMAS, [f"many-all-{gamma}" for gamma in GAMMAS], None),
):
    scores = [bleu[run] for run in runs]
    axes.plot(places, [score.value for score in scores], "o-", label=label)
    axes.fill_between(places, [s.low for s in scores], [s.high for s in scores], alpha=0.2)
left.set(xlabel="Unlabelled questions", ylabel="BLEU-4")
left.legend()
right.set(xlabel="γ, the share of reinforcement", xticks=GAMMAS)
figure.savefig(sys.argv[3], dpi=100)
