"""One contestant in the prediction benchmark. It imports only what its own users would.

python -m benchmarks.predictors KIND MODEL FILE BATCH_SIZE...   # prints the seconds for each size
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

MAX_LENGTH = 256
PROMPT_LENGTH = 50
HARD_PROMPT = "领域:酒店,笔记本,书籍;标签:消极,积极;文本:"
ONE_HARD_PROMPT = "model.hard_prompts=['领域:{domain};标签:{labels};文本:']"

Predict = Callable[[list[str], int], Any]


def ours(run: str) -> Predict:
    import sentilab

    predictor = sentilab.load(run)
    return lambda texts, _: predictor.predict(texts)


def pipeline(name: str) -> Predict:
    import transformers

    classify = transformers.pipeline("text-classification", name)
    return lambda texts, size: classify(
        texts, batch_size=size, truncation=True, max_length=MAX_LENGTH
    )


def peft(name: str) -> Predict:
    import torch
    import transformers
    from peft import PromptTuningConfig, get_peft_model

    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = get_peft_model(
        transformers.AutoModelForSequenceClassification.from_pretrained(name),
        PromptTuningConfig(task_type="SEQ_CLS", num_virtual_tokens=PROMPT_LENGTH),
    )
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
    options = {"truncation": True, "max_length": MAX_LENGTH, "padding": True}

    @torch.inference_mode()
    def predict(texts: list[str], size: int) -> None:
        for start in range(0, len(texts), size):
            batch = [HARD_PROMPT + text for text in texts[start : start + size]]
            inputs = tokenizer(batch, return_tensors="pt", **options).to(model.device)
            model(**inputs).logits.softmax(-1).tolist()

    return predict


if __name__ == "__main__":
    kind, model, file, *sizes = sys.argv[1:]
    predict = {"ours": ours, "pipeline": pipeline, "PEFT": peft}[kind](model)
    texts, seconds = Path(file).read_text(encoding="utf-8").split("\n"), []
    for size in sizes:
        start = time.perf_counter()
        predict(texts, int(size))
        seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds))
