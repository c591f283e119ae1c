"""What the tagger learns from a real sentence and a flip of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from sentilab.editing.edits import Edits, applied, undoing
from sentilab.editing.pairs import Pair
from sentilab.networks.sending import sent
from sentilab.networks.tagger import KEEP, Reading, Tagger
from sentilab.text.tokens import Words

_FLIP_WEIGHT = 0.5  # a flip is the table's guess, whereas undoing damage ends in real text


class _Lesson(NamedTuple):
    sentence: int  # among those read
    positive: bool  # the target
    edits: Edits
    weight: float


def losses(
    tagger: Tagger, pairs: Sequence[Pair], phrases: Mapping[Words, int]
) -> dict[str, Tensor]:
    sentences = [pair.real for pair in pairs]
    lessons = []
    labels = {at: float(pair.positive) for at, pair in enumerate(pairs)}
    for at, (real, positive, flip, damage) in enumerate(pairs):
        lessons.append(_Lesson(at, positive, (), 0.5))  # it has its own sentiment already
        if flip:
            lessons.append(_Lesson(at, not positive, flip, _FLIP_WEIGHT))
        if damage:
            lessons.append(_Lesson(len(sentences), positive, undoing(real, damage), 1.0))
            if {*damage} <= {*flip}:  # with these, the topic does not give the sentiment away
                labels[len(sentences)] = float(not positive) if damage == flip else 0.5
            sentences.append(applied(real, damage))
    reading = tagger(sentences)
    rows, truth = (sent([*some], reading.positive.device) for some in (labels, labels.values()))
    summed = {"sentiment": binary_loss(reading.positive[rows], truth, reduction="sum")}
    summed |= _editing_losses(tagger, reading, lessons, phrases)
    return {name: loss / len(pairs) for name, loss in summed.items()}


def _editing_losses(
    tagger: Tagger, reading: Reading, lessons: Sequence[_Lesson], phrases: Mapping[Words, int]
) -> dict[str, Tensor]:
    actions, written = [], []
    for sentence, positive, edits, weight in lessons:
        first, end = reading.starts[sentence : sentence + 2]
        own = dict.fromkeys(range(first, end), KEEP)
        for start, stop, words in edits:
            for covered in range(start + 1, stop):
                del own[first + covered]
            own[first + start] = 1 + stop - start
            if words in phrases:
                written.append((first + start, stop - start, positive, phrases[words], weight))
        actions += [(at, positive, action, weight) for at, action in own.items()]

    def columns(rows: Sequence[Sequence[float]], count: int) -> tuple[Tensor, Tensor]:
        table = sent(rows, reading.positive.device, torch.float32).view(-1, count + 1).T
        return table[:-1].long(), table[-1]

    (at, target, action), weights = columns(actions, 3)
    where = -reading.actions[at, target, action] @ weights
    (at, length, target, phrase), weights = columns(written, 4)
    what = -tagger.phrases(reading, at, length, target).gather(1, phrase[:, None])[:, 0] @ weights
    return {"where": where / 2, "what": what / 2}
