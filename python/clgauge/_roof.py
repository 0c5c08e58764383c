import itertools
import math
from collections.abc import Callable, Mapping
from typing import Any

from clgauge._document import InputError
from clgauge._profile import FilePath, Profile, loaded

Amount = float | Callable[[Mapping[str, Any]], float]

_PEAKS = {
    "half": "fp16",
    "float": "fp32",
    "double": "fp64",
    "char": "int8",
    "short": "int16",
    "int": "int32",
    "long": "int64",
}
_TRAFFIC = ("read", "write", "copy", "triad")


class Roof:
    """The least time in which the device can do a kernel's work. As a metric, it gives percent of roof.

    `flops` counts a multiply-add as two, and `bytes` is what the algorithm must move. `footprint`, the bytes
    that it touches, picks the cache level and defaults to `bytes`. Each may be a function of the parameters.
    `traffic` names the memory bandwidth that applies: read, write, copy or triad; by default the highest.
    """

    def __init__(
        self,
        profile: Profile | FilePath,
        *,
        flops: Amount = 0,
        bytes: Amount = 0,
        footprint: Amount | None = None,
        type: str = "float",
        traffic: str | None = None,
    ) -> None:
        if traffic is not None and traffic not in _TRAFFIC:
            raise InputError(f"unknown traffic '{traffic}'; there are {', '.join(_TRAFFIC)}")
        if type not in _PEAKS and type not in _PEAKS.values():
            raise InputError(f"unknown type '{type}'; there are {', '.join(_PEAKS)}")
        self._profile = loaded(profile)
        self._peak_key = f"compute.{_PEAKS.get(type, type)}.peak"
        self._peak_unit = "GFLOP/s" if self._peak_key.startswith("compute.fp") else "GOP/s"
        self._traffic = traffic
        self._work = {"flops": flops, "bytes": bytes, "footprint": bytes if footprint is None else footprint}
        if not any(map(callable, self._work.values())):
            self.time()  # Fail now, not after the first kernel has run.

    def time(self, parameters: Mapping[str, Any] | None = None) -> float:
        """In milliseconds, as Kernel Tuner's times are."""
        flops, moved, footprint = (self._amount(name, parameters or {}) for name in self._work)
        if not flops and not moved:
            raise InputError("a roof needs flops, bytes or both")
        computing = flops / self._rate(self._peak_key, self._peak_unit) if flops else 0
        moving = moved / self._bandwidth(footprint) if moved else 0
        return max(computing, moving) / 1e6

    def __call__(self, result: Mapping[str, Any]) -> float:
        """Percent of roof, for a result that holds the parameters and `time` in milliseconds."""
        return 100 * self.time(result) / float(result["time"]) if result["time"] else math.nan

    def _amount(self, name: str, parameters: Mapping[str, Any]) -> float:
        given = self._work[name]
        amount = float(given(parameters) if callable(given) else given)
        if not 0 <= amount < math.inf:
            raise InputError(f"{name} must be a number from 0, not {amount}")
        return amount

    def _rate(self, key: str, unit: str) -> float:
        rate = self._profile.number(key)
        if rate is None or rate <= 0:
            reason = key in self._profile and self._profile[key].reason or "it was not measured"
            raise InputError(f"{self._profile.path}: the roof needs {key}, which has no value: {reason}")
        if (found := self._profile[key].unit) != unit:
            raise InputError(f"{self._profile.path}: {key} is in {found!r}, not {unit!r}")
        return rate

    def _bandwidth(self, footprint: float) -> float:
        for level in itertools.count(1):
            if f"cache.{level}.capacity" not in self._profile:
                break
            # Until the end of a level's transition, part of the footprint still hits it.
            if footprint <= (self._profile[f"cache.{level}.capacity"].high or 0):
                return self._rate(f"cache.{level}.read", "GB/s")
        return self._rate(f"memory.global.{self._traffic or self._fastest_traffic()}", "GB/s")

    def _fastest_traffic(self) -> str:
        """A roof that is too low would stop a search too soon."""
        return max(_TRAFFIC, key=lambda traffic: self._profile.number(f"memory.global.{traffic}") or 0)
