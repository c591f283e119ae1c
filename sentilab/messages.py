"""What the commands say while they work. All of it goes to stderr."""

import logging
import warnings

# Libraries' advice on things that are meant to be as they are.
_NOISE = (
    r".*module\(s\) in eval mode",
    r".*your dataloader is not resumable",
    r".*is smaller than the logging interval",
    r".*It is recommended to use `self.log\(.*sync_dist=True",
    r".*Using `DistributedSampler` with the dataloaders",
    r".*Found keys that are in the model state dict but not in the checkpoint",
    r".*Experiment logs directory .* exists",
    r".*isinstance\(treespec, LeafSpec\)",
    r"The solver 'liblinear' was deprecated",
)


def show_messages(level: int = logging.INFO) -> None:
    logger = logging.getLogger("sentilab")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(level)
    logger.propagate = False
    for name in ("pytorch_lightning", "lightning_fabric"):
        for part in ("utilities", "accelerators", "trainer"):
            logging.getLogger(f"{name}.{part}").setLevel(logging.WARNING)
    for pattern in _NOISE:
        warnings.filterwarnings("ignore", pattern)
