"""Reads clgauge device profiles and guides Kernel Tuner with them."""

from clgauge._document import InputError
from clgauge._profile import Curve, Figure, Profile, load
from clgauge._ranking import Ranking, rank
from clgauge._roof import Roof
from clgauge._search import Search
from clgauge._tuner import Strategy, restrictions

__all__ = [
    "Curve",
    "Figure",
    "InputError",
    "Profile",
    "Ranking",
    "Roof",
    "Search",
    "Strategy",
    "load",
    "rank",
    "restrictions",
]
