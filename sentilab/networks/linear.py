"""Linear layers that predict through oneDNN, which is twice as fast as MKL on AMD's processors."""

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

_INSTEAD_OF_MKL = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()


class Linear(nn.Linear):
    def forward(self, states: Tensor) -> Tensor:
        plain = states.dtype == self.weight.dtype == torch.float32 and states.is_cpu
        predicts = not torch.is_grad_enabled() and not torch.is_autocast_enabled("cpu")
        if _INSTEAD_OF_MKL and plain and predicts:
            return torch.ops.mkldnn._linear_pointwise(
                states, self.weight, self.bias, "none", [], ""
            )
        return super().forward(states)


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
