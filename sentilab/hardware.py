"""Suit training to the machine at hand."""

import ctypes
import platform

import torch

from sentilab.errors import UserError
from sentilab.settings import Config

HARDWARE_KEYS = ("accelerator", "devices", "precision")
FULL_PRECISION = "32-true"
_CPU_PROCESSES = 2
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def on_this_machine(trainer: Config) -> Config:
    accelerator, devices, precision = (trainer[key] for key in HARDWARE_KEYS)
    gpus = torch.cuda.device_count()
    if accelerator == "auto":
        accelerator = "gpu" if gpus else "cpu"
    on_gpu = accelerator in ("gpu", "cuda")
    if on_gpu and not gpus:
        raise UserError("PyTorch finds no CUDA GPU here. Use trainer=cpu, or install a CUDA build.")
    if devices == "all":
        devices = gpus if on_gpu else _CPU_PROCESSES
    if not isinstance(devices, int) or devices < 1 or (on_gpu and devices > gpus):
        raise UserError(
            f"trainer.devices cannot be {devices!r}: give a number of devices that this machine "
            "has. CUDA_VISIBLE_DEVICES chooses among GPUs."
        )
    if precision == "auto":
        precision = "bf16-mixed" if _has_bfloat16(on_gpu) else FULL_PRECISION
    if str(precision) not in ("bf16-mixed", FULL_PRECISION, "32"):  # T5 overflows in float16
        raise UserError(f"trainer.precision must be auto, bf16-mixed or 32-true, not {precision}.")
    return trainer | {"accelerator": accelerator, "devices": devices, "precision": precision}


def machine_settings(trainer: Config) -> Config:
    """Where and how visibly a trainer runs, without its schedule: what other trainers inherit."""
    return {key: trainer[key] for key in (*HARDWARE_KEYS, "enable_progress_bar")}


def keep_freed_memory() -> None:
    """Else glibc returns a step's tensors to the system, and the next step faults them in again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, -1)


def _has_bfloat16(on_gpu: bool) -> bool:
    """In hardware: emulated, it is slower than float32."""
    if on_gpu:
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
