"""Linear layers that predict through oneDNN, which is twice as fast as MKL on AMD's processors."""

import torch
from torch import Tensor, nn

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
        if isinstance(module, nn.Linear):
            with torch.device("meta"):
                faster = Linear(module.in_features, module.out_features)
            faster.weight, faster.bias = module.weight, module.bias
            network.set_submodule(name, faster)
