#!/usr/bin/env python3
"""Writes a tiny BERT with random weights, and what Hugging Face's transformers computes with it.

Needs torch, transformers, tokenizers and safetensors. Run it only to add a case: the tests read what it wrote.
"""

import json
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

HERE = Path(__file__).parent
POSITIONS = 24
VOCABULARY = "[PAD] [UNK] [CLS] [SEP] the test build fail pass when port is in use cafe ##s ##ed ##ing . , 端 口".split()
TEXTS = [
    "",
    "port",
    "The tests failed.",
    "Builds pass, when the Café is in quarantine. 端口",
    "the port is in use when testing, " * 5,
]


def tokenizer() -> Tokenizer:
    made = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(VOCABULARY)}, unk_token="[UNK]"))
    made.add_special_tokens(VOCABULARY[:4])
    made.normalizer = normalizers.BertNormalizer()
    made.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    made.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", pair="[CLS] $A [SEP] $B:1 [SEP]:1", special_tokens=[("[CLS]", 2), ("[SEP]", 3)])
    made.enable_truncation(POSITIONS)
    made.enable_padding()
    return made


def model(activation: str) -> transformers.BertModel:
    # No two sizes are equal, so that a swapped axis shows. The epsilon is large enough to be missed.
    config = transformers.BertConfig(
        vocab_size=len(VOCABULARY), hidden_size=12, intermediate_size=20, num_hidden_layers=2, num_attention_heads=3,
        max_position_embeddings=POSITIONS, hidden_act=activation, layer_norm_eps=1e-3)
    made = transformers.BertModel(config, add_pooling_layer=False).eval()
    # BERT's own initial values, such as biases of 0 and scales of 1, would hide a step that is left out.
    dice = torch.Generator().manual_seed(1)
    for name, weight in made.named_parameters():
        weight.copy_(0.4 * torch.randn(weight.shape, generator=dice) + ("LayerNorm.weight" in name))
    return made


def rounded(values: torch.Tensor) -> list:
    return values.round(decimals=7).tolist()


@torch.no_grad()
def main() -> None:
    pieces, gelu = tokenizer(), model("gelu")
    pieces.save(str(HERE / "tokenizer.json"), pretty=False)
    gelu.config.to_json_file(HERE / "config.json")
    save_file(dict(gelu.named_parameters()), HERE / "model.safetensors")

    # The reference reads all the texts as one padded batch, in double precision. We read each alone.
    batch = pieces.encode_batch(TEXTS)
    ids, mask = torch.tensor([it.ids for it in batch]), torch.tensor([it.attention_mask for it in batch])
    with open(HERE / "expected.jsonl", "w", encoding="utf-8") as file:
        for activation in ("gelu", "relu"):
            padded = model(activation).double()(input_ids=ids, attention_mask=mask).last_hidden_state
            for text, tokens, states, length in zip(TEXTS, ids, padded, mask.sum(dim=1)):
                case = {
                    "by": f"transformers {transformers.__version__}, torch {torch.__version__}",
                    "activation": activation,
                    "text": text,
                    "tokens": tokens[:length].tolist(),
                    "states": rounded(states[:length]),
                    "mean": rounded(torch.nn.functional.normalize(states[:length].mean(dim=0), dim=0)),
                    "first": rounded(torch.nn.functional.normalize(states[0], dim=0)),
                }
                print(json.dumps(case, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
