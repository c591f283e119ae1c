"""Rebuild datamodules/held_out.txt. It needs the corpora below: python -m scripts.held_out"""

from pathlib import Path

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus, build_corpus

# Each default generalist's corpus, and the data that it serves.
SERVES = {
    "yf_amazon": [
        *(f"data={name}" for name in ("chnsenticorp", "waimai", "online_shopping", "nlpcc14")),
        "data=asap_sample",
        "data=eprstmt data.fold=few_all",
    ],
    "amazon_pool": ["data=yelp_pool"],
    "yelp_pool": ["data=amazon_pool"],
}


def corpus(overrides: str) -> Corpus:
    return build_corpus(compose_config(overrides.split())["data"])


def shared_digests() -> list[str]:
    shared: set[str] = set()
    for source, served in SERVES.items():
        texts = {row.digest for row in corpus(f"data={source}").rows("train")}
        for overrides in served:
            shared |= texts & corpus(overrides).held_out
    return sorted(shared)


if __name__ == "__main__":
    Path("datamodules/held_out.txt").write_text("\n".join(shared_digests()) + "\n")
