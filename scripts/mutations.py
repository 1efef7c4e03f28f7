"""Small random changes to a certificate, for compare_checkers.py.

A change need not be a fault: many leave a valid certificate, which both checkers must accept.
"""

import copy
import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

NUMBER = re.compile(r"-?\d+")
WORDS = [
    ["closed", "two-factor"],
    ["site", "sum", "budget", "overdrawn", "cut"],
    ["flip-x", "flip-y", "half-turn", "transpose", "anti-transpose", "quarter-turn"],
]


def unpacked(path: Path) -> bytes:
    content = path.read_bytes()
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


@dataclass
class Certificate:
    document: Any
    files: dict[str, bytes]

    @staticmethod
    def read(folder: Path) -> "Certificate":
        files = {path.name: unpacked(path) for path in folder.iterdir() if path.is_file()}
        files.pop("recipe.json", None)
        return Certificate(json.loads(files.pop("certificate.json")), files)

    def write(self, folder: Path) -> Path:
        folder.mkdir(parents=True)
        (folder / "certificate.json").write_text(json.dumps(self.document))
        for name, content in self.files.items():
            (folder / name).write_bytes(content)
        return folder


def near(number: int, random: Random) -> int:
    wrapped = [number + 2**32, number + 2**64]
    return random.choice([number + 1, number - 1] * 4 + [number + 2, -number, 0, *wrapped])


def change_text(text: str, random: Random) -> str:
    """Changes one number or keyword, or drops, repeats or moves a word."""
    words = text.split(" ")
    place = random.randrange(len(words))
    numbers = list(NUMBER.finditer(words[place]))
    others = [other for group in WORDS if words[place] in group for other in group]
    choice = random.random()
    if others:
        words[place] = random.choice(others)
    elif numbers and choice < 0.6:
        found, word = random.choice(numbers), words[place]
        words[place] = f"{word[: found.start()]}{near(int(found[0]), random)}{word[found.end() :]}"
    elif choice < 0.85:
        del words[place]
    else:
        words.insert(random.randrange(len(words)), words[place])
    return " ".join(words)


def change_value(value: Any, random: Random) -> Any:  # noqa: ANN401
    """Walks down from the top, so that a lone key is hit as often as a long list."""
    if isinstance(value, dict | list) and value:
        key: Any = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        choice = random.random()
        if choice < 0.94:
            value[key] = change_value(value[key], random)
        elif choice < 0.98:
            del value[key]
        elif isinstance(value, list):
            value.insert(random.randrange(len(value)), value[key])
        else:
            value[random.choice([key, "other"])] = None
        return value
    if isinstance(value, int):
        return near(value, random)
    return change_text(value, random) if isinstance(value, str) else 1


def line_of_some_sort(lines: list[str], random: Random) -> int:
    """Each sort of line is as likely as any other, however rare it is."""
    sorts: dict[tuple[str, ...], list[int]] = {}
    for place, line in enumerate(lines):
        sorts.setdefault(tuple(re.findall("[a-z]+", line)[:2]), []).append(place)
    return random.choice(random.choice(list(sorts.values())))


def change_file(content: bytes, random: Random) -> bytes:
    if not content.isascii() or b"\0" in content:
        place = random.randrange(len(content))
        flipped = bytes([content[place] ^ 1 << random.randrange(8)])
        rest = content[place + 1 :]
        return content[:place] + random.choice([flipped + rest] * 4 + [rest, b""])
    lines = content.decode().split("\n")
    place = line_of_some_sort(lines, random)
    changed = [change_text(lines[place], random)]
    lines[place : place + 1] = random.choice([changed] * 8 + [[], [lines[place]] * 2])
    return "\n".join(lines).encode()


def refutations(value: Any) -> list[dict[str, Any]]:  # noqa: ANN401
    """The objects that name a formula, wherever a kind of claim keeps them."""
    if isinstance(value, dict):
        return [value] if "formula" in value else refutations(list(value.values()))
    return [it for item in value for it in refutations(item)] if isinstance(value, list) else []


def add_clause(refutation: dict[str, Any], files: dict[str, bytes], random: Random) -> None:
    """Adds a changed clause in a case that proves nothing, so that only its rule is on trial."""
    parts = [refutation["finish"], *(refutation.get("cases") or [])]
    names = [refutation["formula"], *(part["clauses"] for part in parts if part.get("clauses"))]
    lines = [line for name in names for line in files[name].decode().splitlines()]
    clauses = [line for line in lines if line.startswith("c ")] or ["c 0 budget 1"]
    clause = change_text(clauses[line_of_some_sort(clauses, random)][2:], random)
    files |= {"added": f"destrier-formula 1\nc {clause}\nend 1\n".encode(), "empty": b""}
    case = {"clauses": "added", "proof": "empty", "lemmas": []}
    refutation["cases"] = [case, *(refutation.get("cases") or [])]


def mutate(original: Certificate, kind: str, random: Random) -> Certificate:
    """A certificate of one claim of this kind, with one change to it or to a file that it names."""
    claim = random.choice([it for it in original.document["claims"] if it["kind"] == kind])
    claim = copy.deepcopy(claim)
    text = json.dumps(claim)
    files = {name: content for name, content in original.files.items() if f'"{name}"' in text}
    choice = random.random() if files else 1
    if choice < 0.45:
        add_clause(random.choice(refutations(claim)), files, random)
    elif choice < 0.8:
        name = random.choice(sorted(files))
        files[name] = change_file(files[name], random)
    else:
        del claim["kind"]
        claim = {"kind": kind, **change_value(claim, random)}
    return Certificate({**original.document, "claims": [claim]}, files)
