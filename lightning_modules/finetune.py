"""Full fine-tuning, the usual baseline."""

from typing import Any

from torch import Tensor, nn

from sentilab.datamodules.examples import Example, Task
from sentilab.lightning_modules.classifier import Classifier
from sentilab.networks.backbone import Backbone
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.packing import Ids, Row


class FineTuning(Classifier):
    """T5 answers with a label word. BERT and RoBERTa get a linear head on their first token.

    An aspect follows its text, as the second of a pair.
    """

    def __init__(self, task: Task, backbone: Backbone, **settings: Any) -> None:
        super().__init__(task, backbone, **settings)
        if isinstance(backbone, MaskedBackbone):
            backbone.freeze_head()
            self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(backbone.width, len(task.labels)))
            self.closing = Row(backbone.separator)
        else:
            self.words = backbone.label_words(self.name_labels())
            self.closing = backbone.closing("", self.words)

    def frames(self, example: Example) -> list[tuple[Ids, Row]]:
        closing = self.backbone.pair_closing(example.aspect) if example.aspect else self.closing
        return [(self.backbone.opening, closing)]

    def row(self, before: Ids, text: Ids, after: Row) -> Row:
        return super().row(before, text, after)._replace(answer=0)

    def score(self, rows: list[Row]) -> Tensor:
        if isinstance(self.backbone, MaskedBackbone):
            return self.head(self.backbone.answer_states(rows, length=1)[:, 0])
        return self.backbone(rows, self.words)
