"""Each model's settings, its peers, and how much work it gets."""

from typing import NamedTuple

KINDS = ("train", "one", "short", "long", "start", "file", "evaluate")


class Contest(NamedTuple):
    settings: tuple[str, ...]
    predicting_peer: str | None  # a class's dotted name
    training_peer: str | None
    many: int = 2000  # the rows of `file`. The other kinds take shares of it
    sample: int = 64  # of those, that the peers take


_PROMPTED = ("model.generalist.source=null", "model.selection_rows=1")
_BRIEF = ("data.max_train=50", "data.batch_size=10", "trainer.max_epochs=1")
_CHINESE = ("data=nlpcc14", "model/backbone=bert_zh", *_BRIEF)
_CHINESE_PROMPTED = (*_CHINESE, *_PROMPTED, "data.max_train=30")
_T5 = ("data=amazon_pool", "model/backbone=flan_t5_small", *_PROMPTED, "trainer.max_epochs=1")
_T5 += ("data.max_train=200",)
_ASPECTS = ("data=semeval_restaurant", "model.selection_rows=1", *_BRIEF)
_AMAZON = ("data=amazon_pool", "data.max_train=4800", "data.max_validation=8")
_CTAT = (*_AMAZON, "trainer.max_epochs=1", "model.strength=6", "data.max_train=12800")


def _stages(**steps: int) -> tuple[str, ...]:
    """Just long enough that what they write has a usual length."""
    return tuple(
        f"++model.stages.{name}.{setting}"
        for name, count in steps.items()
        for setting in (f"min_steps={count}", "validations=1", "max_validation=8")
    )


_LSTM = (*_AMAZON, *_stages(sorter=50, detector=50, data_lstm=150))
_GAN = (*_LSTM, *_stages(generator=0, discriminator=0), "trainer.max_epochs=1")
_GAN += ("+trainer.limit_train_batches=1",)
_GAN += tuple(f"model.stages.{name}.max_train=640" for name in ("generator", "discriminator"))
_INFILLING = (*_AMAZON, "data.max_validation=2", "model.calibration_rows=50")
_INFILLING += (*_stages(classifier=0), "model.stages.classifier.max_train=320")
_INFILLING += ("model.stages.classifier.model.head_search_rows=4",)
_EDITOR = (*_AMAZON, *_stages(fluency=0), "+trainer.limit_train_batches=60")

JUDGES = "benchmarks.peers.judging.Judges"
_PIPELINE = "benchmarks.peers.pipeline.Pipeline"
_PEFT = "benchmarks.peers.prompting.Peft"
_MASKED = "benchmarks.peers.masked_lm.MaskedLm"
_PIPELINES = "benchmarks.peers.infilling.Pipelines"
_TRANSFORMER = "benchmarks.peers.autoencoder.Transformer"
_SEQ2SEQ = "benchmarks.peers.seq2seq.T5"
_SEQGAN = "benchmarks.peers.seqgan.SeqGan"
_NEAREST = "benchmarks.peers.nearest.Nearest"

GROUPS = {
    "classifiers": {
        "finetune": Contest(_CHINESE, _PIPELINE, _PIPELINE),
        "fast_msapt": Contest(_CHINESE_PROMPTED, _PIPELINE, _PEFT),
        "msapt": Contest(_CHINESE_PROMPTED, _PEFT, _PEFT, many=400, sample=32),
        "ript": Contest(_T5, _PEFT, _PEFT),
        "sa_spot": Contest(_T5, _PEFT, _PEFT),
        "implicit_prompt": Contest(_ASPECTS, _MASKED, _MASKED, many=1000),
        "implicit_ensemble": Contest(
            (*_ASPECTS, "data.max_train=30"), _MASKED, _MASKED, many=64, sample=8
        ),
    },
    "rewriters": {
        "editor": Contest(_EDITOR, _SEQ2SEQ, _SEQ2SEQ, sample=32),
        "prompt_transfer": Contest(_INFILLING, _PIPELINES, _PIPELINES, many=16, sample=4),
        "balance_ctat": Contest(_CTAT, _TRANSFORMER, _TRANSFORMER, many=4000, sample=250),
        "ctat": Contest(_CTAT, _TRANSFORMER, _TRANSFORMER, many=4000, sample=250),
        "data_lstm": Contest(_LSTM, _SEQ2SEQ, _SEQ2SEQ, many=4000, sample=32),
        "smrfgan": Contest(_GAN, _SEQ2SEQ, _SEQGAN, many=4000, sample=32),
        "retrieve": Contest(("data=amazon_pool",), _NEAREST, None, 4000, sample=250),
        "copy": Contest(("data=amazon_pool",), None, None, many=100_000),
    },
}
