"""YAML or JSON into plain values, with the limits and the types of the clgauge program's reader."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

MAX_BYTES = 4 << 20
MAX_VALUES = 200_000
MAX_DEPTH = 32

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
# JSON writes a character beyond 16 bits as two escapes, which YAML does not join.
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


class InputError(ValueError):
    """A fault in something the user supplied. The message names the file, the place and the cause."""


def reject(line: int, cause: str) -> NoReturn:
    raise InputError(f"line {line}: {cause}")


class Section(dict[str, Any]):
    """A map that remembers where it stood, and how its scalars were spelt."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}
        self.spellings: dict[str, str] = {}

    def need(self, key: str) -> Any:
        if key not in self:
            reject(self.line, f"'{key}' is missing")
        return self[key]

    def number(self, key: str) -> float:
        if not is_number(value := self.need(key)):
            reject(self.lines[key], f"'{key}' must be a finite number, not {value!r:.40}")
        return float(value)

    def text(self, key: str) -> str:
        if isinstance(self.need(key), list | dict) or self[key] is None:
            reject(self.lines[key], f"'{key}' must be text")
        return self.spellings.get(key, str(self[key]))

    def sequence(self, key: str) -> list[Any]:
        if not isinstance(value := self.need(key), list):
            reject(self.lines[key], f"'{key}' must be a list")
        return value

    def section(self, key: str) -> "Section":
        """Empty if absent."""
        value = self.get(key)
        if value is not None and not isinstance(value, Section):
            reject(self.lines[key], f"'{key}' must be a map")
        return Section(self.line) if value is None else value


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _scalar(event: yaml.ScalarEvent) -> Any:
    text = event.value
    if event.style or event.tag == "tag:yaml.org,2002:str":
        return text
    if _NUMBER.fullmatch(text) and math.isfinite(number := float(text)):
        return int(number) if text.lstrip("+-").isdigit() else number
    return _WORDS.get(text.lower(), text)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


class _Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.count = 0
        self.anchors: dict[str, tuple[Any, int]] = {}

    def value(self, event: Any, depth: int = 0) -> Any:
        if depth > MAX_DEPTH:
            reject(_line(event), f"nested deeper than the limit of {MAX_DEPTH} levels")
        before = self.count
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                reject(_line(event), f"the alias '{event.anchor}' refers to no finished value")
            value, size = self.anchors[event.anchor]
            self.count += size
        else:
            self.count += 1
            value = self.fresh_value(event, depth)
            if event.anchor:
                self.anchors[event.anchor] = value, self.count - before
        if self.count > MAX_VALUES:
            reject(_line(event), f"more than the limit of {MAX_VALUES} values")
        return value

    def fresh_value(self, start: Any, depth: int) -> Any:
        if isinstance(start, yaml.ScalarEvent):
            return _scalar(start)
        if isinstance(start, yaml.SequenceStartEvent):
            return [self.value(event, depth + 1) for event in self.until_end()]
        section = Section(_line(start))
        for key in self.until_end():
            if not isinstance(key, yaml.ScalarEvent):
                reject(_line(key), "a key must be text")
            if key.value in section:
                reject(_line(key), f"duplicate key {key.value!r:.80}")
            event = next(self.events)
            section[key.value] = self.value(event, depth + 1)
            section.lines[key.value] = _line(key)
            if isinstance(event, yaml.ScalarEvent):
                section.spellings[key.value] = event.value
        return section

    def until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event


def parse(text: str) -> Any:
    """One document. Raises InputError, naming the line."""
    text = _SURROGATE_PAIR.sub(lambda pair: str(json.loads(f'"{pair[0]}"')), text)
    events = iter(yaml.parse(text, Loader=yaml.CSafeLoader))
    documents: list[Any] = []
    try:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                documents.append(_Builder(events).value(event))
                if len(documents) > 1 and documents.pop() is not None:
                    reject(_line(event), "the file holds more than one document")
    except yaml.MarkedYAMLError as error:
        reject(error.problem_mark.line + 1 if error.problem_mark else 1, f"not YAML: {error.problem}")
    except yaml.reader.ReaderError as error:
        reject(text.encode()[: error.position].count(b"\n") + 1, f"not YAML: {error.reason}")
    return documents[0] if documents else None
