import torch

from sentilab.networks.soap import Soap


def test_it_solves_what_adam_cannot_when_directions_differ_in_scale():
    torch.manual_seed(0)
    rotation = torch.linalg.qr(torch.randn(16, 16)).Q
    stretch = rotation * torch.logspace(0, -3, 16) @ rotation.T
    target, distances = torch.randn(1, 32, 16), []
    for kind in (torch.optim.Adam, Soap):
        prompt = torch.nn.Parameter(torch.zeros_like(target))
        optimizer = kind([prompt], lr=0.05)
        for _ in range(200):
            optimizer.zero_grad()
            ((prompt - target) @ stretch).square().sum().backward()
            optimizer.step()
        distances.append(float((prompt.detach() - target).norm()))
    assert distances[1] < distances[0] / 3
