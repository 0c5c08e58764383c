import difflib
import json
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clgauge._document import MAX_BYTES, InputError, Section, is_number, parse, reject

FORMAT = 1

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Figure:
    """One result: a value, or None with the status and the reason why there is none."""

    value: float | bool | str | None
    status: str = "measured"
    reason: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    better: str = "neither"
    at: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Curve:
    """Raw measurements: the axes that varied, then the measured quantity with its low and high."""

    columns: Sequence[str]
    units: Sequence[str]
    parameters: Mapping[str, Any]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Profile:
    """Everything known about one device. Use `load` to get one."""

    path: Path = field(compare=False)
    tool: Mapping[str, Any] = field(repr=False)
    run: Mapping[str, Any] = field(repr=False)
    device: Mapping[str, Any]
    reported: Mapping[str, Any] = field(repr=False)
    figures: Mapping[str, Figure] = field(repr=False)
    curves: Mapping[str, Curve] = field(repr=False)

    @property
    def name(self) -> str:
        return str(self.device["name"])

    def number(self, key: str) -> float | None:
        """The figure's number in its unit, or None if it has none."""
        figure = self.figures.get(key)
        return float(figure.value or 0) if figure and is_number(figure.value) else None

    def __getitem__(self, key: str) -> Figure:
        if key not in self.figures:
            nearest = difflib.get_close_matches(key, self.figures, n=1)
            hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
            raise KeyError(f"{self.path} has no figure '{key}'{hint}")
        return self.figures[key]

    def __contains__(self, key: str) -> bool:
        return key in self.figures


def _choice(entry: Section, key: str, known: Sequence[str]) -> str:
    if entry.text(key) not in known:
        reject(entry.lines[key], f"'{key}' must be one of {', '.join(known)}, not {entry[key]!r:.40}")
    return entry.text(key)


def _figure(entry: Section) -> Figure:
    if ("value" in entry) == ("status" in entry):
        reject(entry.line, "a figure needs either 'value' or 'status'")
    if "status" in entry:
        status = _choice(entry, "status", ["unsupported", "inconclusive", "failed", "skipped"])
        return Figure(None, status, entry.text("reason"))
    at = dict(entry.section("at"))
    if isinstance(entry["value"], bool | str) and "unit" not in entry:
        return Figure(entry["value"], at=at)
    entry.number("value")
    low, high = entry.number("low"), entry.number("high")
    if low > high:
        reject(entry.line, "'low' is above 'high'")
    better = _choice(entry, "better", ["higher", "lower", "neither"])
    return Figure(entry["value"], unit=entry.text("unit"), low=low, high=high, better=better, at=at)


def _curve(entry: Section) -> Curve:
    columns, units, rows = entry.sequence("columns"), entry.sequence("units"), entry.sequence("rows")
    if len(units) != len(columns):
        reject(entry.lines["units"], "'units' and 'columns' differ in length")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != len(columns):
            reject(entry.lines["rows"], f"row {number} must be a list of {len(columns)} cells")
        for cell, unit in zip(row, units, strict=True):
            if unit and not is_number(cell):
                reject(entry.lines["rows"], f"row {number} needs a finite number, not {cell!r:.40}")
    return Curve(columns, units, dict(entry.section("parameters")), rows)


def _with_text(section: Section, *keys: str) -> dict[str, Any]:
    """A version or name typed without quotes reads as a number."""
    return {key: section.text(key) if key in keys else value for key, value in section.items()}


def _profile(path: Path, text: str) -> Profile:
    document = parse(text)
    if not isinstance(document, Section) or "format" not in document:
        reject(1, "not a clgauge profile: it has no 'format' key")
    if (version := document.number("format")) != FORMAT:
        advice = ": upgrade clgauge" if version > FORMAT else ""
        reject(
            document.lines["format"], f"format {version:g} is not format {FORMAT}, which this reads{advice}"
        )
    run, device, reported = (document.section(key) for key in ("run", "device", "reported"))
    device.need("name")
    for section, key in (run, "figure_count"), (run, "curve_count"), (reported, "max_work_group_size"):
        if key in section:
            section.number(key)
    if "max_work_item_sizes" in reported and not all(
        map(is_number, reported.sequence("max_work_item_sizes"))
    ):
        reject(reported.lines["max_work_item_sizes"], "'max_work_item_sizes' must hold numbers")
    if not run.get("figure_count"):
        document.need("figures")
    figures, curves = document.section("figures"), document.section("curves")
    return Profile(
        path,
        _with_text(document.section("tool"), "name", "version"),
        _with_text(run, "started", "preset", "timer"),
        _with_text(device, "name", "vendor", "type", "platform", "driver"),
        dict(reported),
        {key: _figure(figures.section(key)) for key in figures},
        {name: _curve(curves.section(name)) for name in curves},
    )


def _shortfall(profile: Profile) -> str | None:
    for what, held in ("figure", len(profile.figures)), ("curve", len(profile.curves)):
        if held < (promised := profile.run.get(f"{what}_count", 0)):
            return f"cut short: it holds {held} of {promised} {what}s"
    return None


def _profile_before_any_cut(path: Path, text: str) -> Profile:
    try:
        return _profile(path, text)
    except InputError as error:
        whole_lines, _, last = text.rpartition("\n")
        # A whole figure or curve ends with a brace, so a fault in such a line is no cut.
        if not last or (last.endswith("}") and last.count("{") == last.count("}")):
            raise
        try:
            profile = _profile(path, whole_lines)
        except InputError:
            raise error from None
        if not _shortfall(profile):
            raise
        return profile


def load(path: FilePath) -> Profile:
    """Reads a profile in YAML or JSON. Raises InputError or OSError, and warns of what limits its use."""
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB")
        profile = _profile_before_any_cut(
            Path(path).absolute(), data.decode(json.detect_encoding(data), "replace")
        )
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None
    if shortfall := _shortfall(profile):
        warnings.warn(f"{os.fspath(path)}: {shortfall}", stacklevel=2)
    if profile.run.get("complete") is False:
        warnings.warn(f"{os.fspath(path)}: the run did not finish", stacklevel=2)
    if profile.run.get("fit_for_decisions") is False:
        warnings.warn(f"{os.fspath(path)}: its figures are too rough to base decisions on", stacklevel=2)
    return profile


def loaded(profile: Profile | FilePath) -> Profile:
    return profile if isinstance(profile, Profile) else load(profile)
