"""Moves weights between PyTorch and the 8-bit ONNX graphs of a model folder."""

import copy
import io
import json
import tempfile
import warnings
import zipfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from core.predict.builtin import archive
from core.predict.builtin.vocabulary import Vocabulary
from core.predict.folders import write_description
from core.train.builtin.network import WIDTH, Network

LAYERS = (1, 4, 6, 8)
"""The encoder layers that are read. Higher ones serve its first task, sentence retrieval."""


class _Layers(nn.Module):
    """A BERT encoder on one unpadded sentence, up to the last layer that is read."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.embeddings, self.layers = model.embeddings, model.encoder.layer[: max(LAYERS)]
        self.heads, self.width = model.config.num_attention_heads, model.config.hidden_size

    def forward(self, pieces: Tensor) -> Tensor:
        table = self.embeddings
        x = table.word_embeddings(pieces) + table.token_type_embeddings.weight[0]
        states = [table.LayerNorm(x + table.position_embeddings.weight[: pieces.shape[1]])]
        for layer in self.layers:
            x, attention = states[-1], layer.attention.self
            size = attention.query.out_features // self.heads
            query, key, value = (
                part(x).reshape(-1, self.heads, size).transpose(0, 1)
                for part in (attention.query, attention.key, attention.value)
            )
            weights = (query @ key.transpose(1, 2) / size**0.5).softmax(-1)
            mixed = (weights @ value).transpose(0, 1).reshape(1, -1, self.heads * size)
            x = layer.attention.output(mixed, x)
            states.append(layer.output(layer.intermediate(x), x))
        read = [states[min(layer, len(self.layers))] for layer in LAYERS]
        return torch.cat([nn.functional.layer_norm(x, (self.width,)) for x in read], -1)


def _traced(module: nn.Module, inputs: dict[str, Tensor], *, fold: bool) -> onnx.ModelProto:
    """The module as ONNX. Every axis whose example size is 5 or 11 may have any size."""
    axes = {
        name: {axis: f"{name}{axis}" for axis, size in enumerate(x.shape) if size in (5, 11)}
        for name, x in inputs.items()
    }
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(), tuple(inputs.values()), buffer, input_names=list(inputs),
            dynamic_axes=axes, opset_version=17, dynamo=False, do_constant_folding=fold,
        )  # fmt: skip
    return onnx.load_from_string(buffer.getvalue())


def export_encoder(name: str) -> dict[str, bytes]:
    """The archive members for a BERT-like encoder, named on Hugging Face or in a folder."""
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModel, AutoTokenizer

    pieces = torch.ones(1, 11, dtype=torch.long)
    model = _traced(_Layers(AutoModel.from_pretrained(name)), {"pieces": pieces}, fold=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / archive.ENCODER
        # Seven bits: with eight, the sums overflow on processors without VNNI.
        quantize_dynamic(
            model, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
        return {archive.ENCODER: path.read_bytes(), archive.TOKENIZER: tokenizer.encode()}


def _shrunk(model: onnx.ModelProto) -> bytes:
    """Stores each matrix as bytes and a scale a row. The runtime restores it when it loads."""
    graph, restoring = model.graph, []
    for weight in [weight for weight in graph.initializer if len(weight.dims) == 2]:
        name, values = weight.name, numpy_helper.to_array(weight)
        scale = np.abs(values).max(1, keepdims=True) / 127
        steps = np.rint(values / np.maximum(scale, 1e-12)).astype(np.int8)
        weight.CopyFrom(numpy_helper.from_array(steps, f"{name}/steps"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}/scale"))
        restoring += [
            helper.make_node("Cast", [weight.name], [f"{name}/float"], to=onnx.TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}/float", f"{name}/scale"], [name]),
        ]
    nodes = [*restoring, *graph.node]
    del graph.node[:]
    graph.node.extend(nodes)
    return bytes(model.SerializeToString())


def export_network(network: Network, vocabulary: Vocabulary) -> dict[str, bytes]:
    """The archive members for the trained stages."""

    def rows(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.long)

    network = copy.deepcopy(network).cpu()
    label = len(vocabulary.rows(""))
    vectors = torch.zeros(1, 11, network.words.read.in_features)
    inputs = {
        "words": {"vectors": vectors, "features": rows(1, 11, 4), "style": rows(1)},
        "concepts": {
            "words": torch.zeros(11, WIDTH), "stacks": rows(11, 5, label), "offers": rows(11, 5, 6)
        },
        "edges": {
            "words": torch.zeros(1, 11, WIDTH), "arcs": torch.zeros(1, 11, 11),
            "places": rows(1, 5), "labels": rows(1, 5, label),
        },
    }  # fmt: skip
    members = {
        f"{stage}.onnx": _shrunk(_traced(getattr(network, stage), inputs[stage], fold=False))
        for stage in archive.STAGES
    }
    return {**members, archive.VOCABULARY: json.dumps(asdict(vocabulary)).encode()}


def restore_network(network: Network, members: Mapping[str, bytes]) -> None:
    """Reads the weights of exported stages back into the network."""
    for stage in archive.STAGES:
        graph = onnx.load_from_string(members[f"{stage}.onnx"]).graph
        arrays = {weight.name: numpy_helper.to_array(weight) for weight in graph.initializer}
        for name in [name.removesuffix("/steps") for name in arrays if name.endswith("/steps")]:
            arrays[name] = arrays[f"{name}/steps"] * arrays[f"{name}/scale"]
        # The exporter stores equal weights once, and names the copies with Identity nodes.
        copies = (n for n in graph.node if n.op_type == "Identity" and n.input[0] in arrays)
        arrays |= {node.output[0]: arrays[node.input[0]] for node in copies}
        module = getattr(network, stage)
        module.load_state_dict({name: torch.tensor(arrays[name]) for name in module.state_dict()})


def write_model(folder: Path, members: Mapping[str, bytes], fields: Mapping[str, Any]) -> None:
    """Writes a model folder. The same weights give the same bytes."""
    unfinished = folder / (archive.ARCHIVE + ".part")
    with zipfile.ZipFile(unfinished, "w") as zipped:
        for name, content in sorted(members.items()):
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    unfinished.replace(folder / archive.ARCHIVE)
    write_description(folder, "builtin", **fields)
