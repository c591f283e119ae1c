"""Linear layers that predict through oneDNN, which is twice as fast as MKL on AMD's processors."""

import torch
from torch import Tensor, nn
from torch.utils.weak import WeakTensorKeyDictionary
lazy from transformers.pytorch_utils import Conv1D

_INSTEAD_OF_MKL = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()
_LEAST_PRODUCTS = 3_000_000  # with fewer, a call to oneDNN costs more than it saves
_USUAL_TOKENS = 256
_LAID_OUT = WeakTensorKeyDictionary()  # not in the layers, which could then not be copied


class Linear(nn.Linear):
    keeps_layout = False  # see `for_prediction`

    def forward(self, states: Tensor) -> Tensor:
        return linear(states, self.weight, self.bias, self.keeps_layout)


def linear(states: Tensor, weight: Tensor, bias: Tensor | None, keeps_layout: bool) -> Tensor:
    plain = states.dtype == weight.dtype == torch.float32 and states.is_cpu
    predicts = not torch.is_grad_enabled() and not torch.is_autocast_enabled("cpu")
    large = states.numel() * len(weight) >= _LEAST_PRODUCTS
    if _INSTEAD_OF_MKL and plain and predicts and large:
        weight = _laid_out(weight) if keeps_layout else weight
        return torch.ops.mkldnn._linear_pointwise(states, weight, bias, "none", [], "")
    return nn.functional.linear(states, weight, bias)


def for_prediction[Network: nn.Module](network: Network) -> Network:
    """Frozen, with a second copy of its weights. A trainer's evaluations are not worth that."""
    for module in network.modules():
        if isinstance(module, Linear):
            module.keeps_layout = True
    return network.requires_grad_(False)


def _laid_out(weight: Tensor) -> Tensor:
    """A frozen weight in oneDNN's own layout. Converting it is a third of a sentence's time."""
    if weight.requires_grad or weight.is_inference():
        return weight
    state = weight._version, weight.data_ptr()
    if weight not in _LAID_OUT or _LAID_OUT[weight][0] != state:
        _LAID_OUT[weight] = state, torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_TOKENS)
    return _LAID_OUT[weight][1]


def replace_linears(network: nn.Module) -> None:
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear | Conv1D):
            weight = module.weight
            if isinstance(module, Conv1D):  # GPT-2's linear layer, which is stored transposed
                weight = nn.Parameter(weight.T.contiguous())
            with torch.device("meta"):
                faster = Linear(*weight.T.shape)
            faster.weight, faster.bias = weight, module.bias
            network.set_submodule(name, faster)
