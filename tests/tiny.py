"""Tiny random models with the real architectures and tokenizer formats."""

import io
import json
import string
from pathlib import Path

import sentencepiece
import spacy
import tokenizers
import torch
import transformers

ROOT = Path(__file__).parents[1]
WORDS = ["negative", "neutral", "positive", "good", "bad", "soup", "room", "the", "was", "very"]
WORDS += ["domain", "labels", "text"]
# Not read from conf/, where any edit would then change every model here.
IN_PROMPTS = (
    "消极适中积很我觉得真差烂糟坏慢贵脏吵平凡常好棒赞美佳香快值情感领域标签文本评论判断这条的"
)
SIZES = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "intermediate_size": 64,
    "initializer_range": 0.2,
}


def lines():
    files = sorted(ROOT.glob("datamodules/samples/*.tsv"))
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    return [*text.splitlines(), IN_PROMPTS, string.printable.strip(), *[" ".join(WORDS)] * 100]


def _attentive(model):
    """With gentle attention that passes words on, so that a prompt can learn to read the text."""
    embeddings = model.base_model.embeddings
    embeddings.position_embeddings.weight.data *= 0.1
    embeddings.token_type_embeddings.weight.data *= 0.1
    for layer in model.base_model.encoder.layer:
        layer.attention.self.query.weight.data *= 0.3
        torch.nn.init.orthogonal_(layer.attention.self.value.weight)
        torch.nn.init.orthogonal_(layer.attention.output.dense.weight, gain=2)
    return model


def bert(folder):
    letters = sorted(set("".join(lines()).lower()) - set(string.whitespace))
    pieces = [f"##{letter}" for letter in string.ascii_lowercase + string.digits]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *pieces, *WORDS]
    vocab = {token: index for index, token in enumerate(tokens)}
    transformers.BertTokenizer(vocab=vocab).save_pretrained(folder)
    config = transformers.BertConfig(vocab_size=len(vocab), **SIZES)
    _attentive(transformers.BertForMaskedLM(config)).save_pretrained(folder)


def roberta(folder):
    bpe = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    bpe.train_from_iterator(lines(), 600, special_tokens=special, show_progress=False)
    bpe.save_model(str(folder))
    config = transformers.RobertaConfig(vocab_size=600, max_position_embeddings=514, **SIZES)
    _attentive(transformers.RobertaForMaskedLM(config)).save_pretrained(folder)


def _spiece(path, text, vocabulary, **special_ids):
    spiece = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(text),
        model_writer=spiece,
        vocab_size=vocabulary,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
        **special_ids,
    )
    path.write_bytes(spiece.getvalue())


def _t5(folder, text, vocabulary, **settings):
    _spiece(folder / "spiece.model", text, vocabulary, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
    settings |= sizes | {"vocab_size": vocabulary + 100, "decoder_start_token_id": 0}
    (folder / "config.json").write_text(json.dumps({"model_type": "t5", **settings}))
    return transformers.T5ForConditionalGeneration(transformers.T5Config(**settings)).state_dict()


def mengzi(folder):
    """Mengzi's form: T5 v1.1 with an untied head, in a .bin file beside a bare spiece.model."""
    weights = _t5(folder, lines(), 1500, feed_forward_proj="gated-gelu", tie_word_embeddings=False)
    weights["lm_head.weight"] = torch.randn_like(weights["lm_head.weight"]) * 0.2
    torch.save(weights, folder / "pytorch_model.bin")


def t5_english(folder):
    """The first T5: ReLU, a tied head, and no Chinese."""
    weights = _t5(folder, [line for line in lines() if line.isascii()], 400)
    torch.save(weights, folder / "pytorch_model.bin")


def sentiment(folder):
    """A sequence classifier that has learnt `good` and `bad`. Its first output is positive."""
    bert(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.BertForSequenceClassification.from_pretrained(
        folder, id2label={0: "POSITIVE", 1: "NEGATIVE"}
    )
    frames = ["soup {}", "room very {0} {0} {0}", "the soup was {}.", "room the was the very {}"]
    _teach(model, tokenizer, frames, ("good", "bad"))
    model.save_pretrained(folder)


def _teach(model, tokenizer, frames, words):
    """Each word is to give its own label, in any of the frames."""
    optimizer = torch.optim.Adam(model.parameters(), 3e-3)
    texts = [frame.format(word) for frame in frames for word in words]
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    for _ in range(40):
        optimizer.zero_grad()
        model(**batch, labels=torch.arange(len(texts)) % len(words)).loss.backward()
        optimizer.step()


def gpt2(folder):
    bpe = tokenizers.ByteLevelBPETokenizer()
    bpe.train_from_iterator(lines(), 600, special_tokens=["<|endoftext|>"], show_progress=False)
    bpe.save_model(str(folder))
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 4, "initializer_range": 0.05}
    config = transformers.GPT2Config(vocab_size=600, bos_token_id=0, eos_token_id=0, **sizes)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)


def filler(folder):
    """A RoBERTa that fills any mask with one of a few words."""
    roberta(folder)
    model = transformers.RobertaForMaskedLM.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    for word in WORDS:
        token = tokenizer.encode(f" {word}", add_special_tokens=False)[0]
        model.lm_head.bias.data[token] = 30 if word in ("good", "bad") else 20
    model.save_pretrained(folder)


def three_classes(folder):
    """Cardiff's form: an XLM-RoBERTa with a sentencepiece model, and three labels."""
    _spiece(folder / "sentencepiece.bpe.model", [line for line in lines() if line.isascii()], 400)
    labels = dict(enumerate(["negative", "neutral", "positive"]))
    config = transformers.XLMRobertaConfig(vocab_size=402, id2label=labels, **SIZES)
    model = transformers.XLMRobertaForSequenceClassification(config)
    model.save_pretrained(folder)
    frames = ["It is {}.", "We get {}.", "Soup very {}", "Room the was {0} very very"]
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    _teach(model.eval(), tokenizer, frames, ("bad", "the", "good"))
    model.save_pretrained(folder)


def tagger(folder):
    pipeline = spacy.blank("en")
    ruler = pipeline.add_pipe("attribute_ruler")
    for tag, forms in {"ADJ": ["good", "bad"], "NOUN": ["soup", "room"]}.items():
        ruler.add([[{"LOWER": form}] for form in forms], {"POS": tag})
    pipeline.to_disk(folder)


def build_all(root):
    folders = {}
    for build in (
        bert,
        roberta,
        mengzi,
        t5_english,
        sentiment,
        gpt2,
        filler,
        three_classes,
        tagger,
    ):
        torch.manual_seed(0)
        folders[build.__name__] = root / build.__name__
        folders[build.__name__].mkdir()
        build(folders[build.__name__])
    return folders
