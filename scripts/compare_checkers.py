"""Runs the Rust checker and the Lean checker on the same certificates, and fails if they differ.

The certificates are those of proofs/ and tests/samples, a few that are solved here, the forgeries,
and seeded mutations for each kind of claim in Dispatch.lean. Where Lean covers a certificate, both
must accept it, with the same figures, or both must refuse it. Any other is only counted.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

from mutations import Certificate, mutate

ROOT = Path(__file__).resolve().parent.parent
LEAN = ROOT / "target/lean/bin/lean-check"
SCRATCH = ROOT / "target/compare-checkers"
# The refutations in proofs/ are recipes, so these boards are solved afresh.
BOARDS = ["3x12", "7x8", "12", "12 --two-factor", "62 --from-scratch"]
SHAPES = {"closed knight's tour": "closed", "knight's 2-factor": "two-factor"}
# Lean needs many minutes for the sizes that 4 divides, so a benchmark compares those.
FORMULA = ROOT / "proofs/formula"
# By exit status.
LABELS = ["verified", "rejected", "error", "not covered"]
KINDS = re.findall(r'\| "([a-z-]+)"', (ROOT / "proofs/lean/Knight/Dispatch.lean").read_text())

Fact = tuple[Any, ...]


def rust_facts(statement: dict[str, Any]) -> Iterator[Fact]:
    problem = statement["problem"]
    if problem["type"] == "all-sizes":
        yield ("all-sizes", problem["from"], problem["constant"])
    elif problem["type"] == "progressions":
        for bound in problem["bounds"]:
            yield ("progression", problem["shape"], bound["from"], bound["step"], bound["constant"])
    elif problem["type"] == "family":
        keys = ["shape", "size", "period", "value", "growth", "acceleration"]
        yield ("family", *(problem[key] for key in keys))
    elif problem["type"] == "cover":
        board = (problem["shape"], problem["board"]["width"], problem["board"]["height"])
        yield from (
            (side, *board, statement[side]) for side in ["lower", "upper"] if side in statement
        )
        if statement["infeasible"]:
            yield ("impossible", *board)


def lean_fact(line: str) -> Fact | None:
    """The figures of a statement, if it has one of the forms that `rust_facts` knows too."""
    words = line.removeprefix("verified: ").rpartition(" [")[0]
    shape = next((shape for name, shape in SHAPES.items() if name in words), None)
    numbers = [int(it) for it in re.findall(r"\d+", words.replace("2-factor", ""))]
    if re.fullmatch(r"For every n >= \d+, every .* at least 8n - \d+ turns\.", words):
        return ("all-sizes", numbers[0], numbers[-1])
    if words.startswith("For every t >= 0 and n ="):
        return ("progression", shape, numbers[1], numbers[2], numbers[-1])
    if words.startswith("For every t >= 0, there is"):
        size, period, value, growth, square = [*numbers[1:], 0][:5]
        return ("family", shape, size, period, value, growth + square, 2 * square)
    starts = {"There is a": "upper", "Every": "lower", "There is no": "impossible"}
    return next(
        ((sort, shape, *numbers) for it, sort in starts.items() if words.startswith(it)), None
    )


def strongest(facts: set[Fact]) -> set[Fact]:
    """The Rust checker merges what is known of one board, and Lean states each claim."""

    def beats(other: Fact, fact: Fact) -> bool:
        if fact[0] not in ["lower", "upper"] or other[1:4] != fact[1:4]:
            return False
        if other[0] == fact[0]:
            return other > fact if fact[0] == "lower" else other < fact
        return bool(other[0] == "impossible")

    return {fact for fact in facts if not any(beats(other, fact) for other in facts)}


def run_lean(paths: list[str]) -> dict[str, tuple[int, list[str]]]:
    """Each certificate's status and lines. One process serves many, since Lean is slow to start."""
    done = subprocess.run([LEAN, *paths], check=False, capture_output=True, text=True, cwd=ROOT)
    said: dict[str, list[str]] = {path: [] for path in paths}
    for line in (done.stdout + done.stderr).splitlines():
        found = re.match(r"verified: .* \[(.*)\]$", line) or re.match(r"[a-z ]+: (\S+): ", line)
        if found:
            said[found[1]].append(line)
    if silent := [path for path in paths if not said[path]]:
        sys.exit(f"error: lean-check said nothing of {silent[0]}: {done.stderr[-500:]}")
    results = {
        path: (max(LABELS.index(it.split(":")[0]) for it in lines), lines)
        for path, lines in said.items()
    }
    worst = min((status for status, _ in results.values() if status), default=0)
    if done.returncode != worst:
        sys.exit(f"error: lean-check ended with {done.returncode}: {done.stderr[-500:]}")
    return results


def verdict(destrier: str, path: str, status: int, lines: list[str]) -> str:
    if LABELS[status] == "not covered":
        return "not covered"
    rust = subprocess.run(
        [destrier, "check", "--json", path], check=False, capture_output=True, text=True, cwd=ROOT
    )
    # A certificate may both break the format and fail, so 1 and 2 are not told apart.
    if {status, rust.returncode} <= {1, 2}:
        return "refused"
    if status == rust.returncode == 0:
        statements = json.loads(rust.stdout)["statements"]
        stated = {fact for statement in statements for fact in rust_facts(statement)}
        proved = {fact for line in lines if (fact := lean_fact(line))}
        if strongest(proved) == strongest(stated):
            return "accepted"
    print(f"Rust: {(rust.stderr or rust.stdout)[:500].strip()}\nLean:", *lines)
    return "differ"


def certificate_in(folder: Path) -> str:
    return str(folder.relative_to(ROOT) / "certificate.json")


def compare(destrier: str, folders: list[Path]) -> dict[Path, str]:
    def share(folders: list[Path]) -> dict[Path, str]:
        paths = [certificate_in(folder) for folder in folders]
        lean = run_lean(paths)
        return {ROOT / Path(path).parent: verdict(destrier, path, *lean[path]) for path in paths}

    cores = min(os.cpu_count() or 1, len(folders))
    with ThreadPoolExecutor(cores) as pool:
        shares = pool.map(share, [folders[core::cores] for core in range(cores)])
        return dict(sorted(item for it in shares for item in it.items()))


def is_covered(claim: dict[str, Any]) -> bool:
    """What docs/lean.md promises, so that Lean cannot agree by covering less."""
    match claim.get("problem"):
        case None:
            return claim["kind"] in KINDS
        case {
            "type": "cover",
            "board": board,
            "leaper": [1, 2],
            "shape": "closed" | "two-factor",
            "objective": "turns",
            **conditions,
        }:
            return claim["kind"] in KINDS and not conditions and not board.get("holes")
    return False


def expect_coverage(results: dict[Path, str]) -> None:
    for folder, result in results.items():
        claims = json.loads((folder / "certificate.json").read_bytes())["claims"]
        expected = "accepted" if all(map(is_covered, claims)) else "not covered"
        if result != expected:
            sys.exit(f"error: the verdict on {folder} is `{result}`, not `{expected}`")


def expect_even_sizes() -> None:
    """Only Lean joins families into one statement, so there is nothing to compare it with."""
    words = (
        "verified: For every even n >= 20, there is a closed knight's tour of the n x n board "
        "with exactly 8n - 18 turns."
    )
    folders = sorted((ROOT / "proofs/families/two-directions").glob("*/certificate.json"))
    if words not in subprocess.check_output([LEAN, *folders], text=True).splitlines():
        sys.exit("error: Lean does not prove 8n - 18 for every even n >= 20")
    if "every even n" in subprocess.check_output([LEAN, *folders[1:]], text=True):
        sys.exit("error: Lean speaks of every even n, though a family is missing")


def parts_of_formula() -> dict[str, Path]:
    """Its quick claims, and two boards by laps: a true bound, and one that a tour beats."""
    document = Certificate.read(FORMULA).document
    factors, tours = document["claims"]
    plain = {"type": "cover", "leaper": [1, 2], "shape": "closed", "objective": "turns"}

    def one_board(n: int) -> dict[str, Any]:
        problem = plain | {"board": {"width": n, "height": n}}
        claim = {"kind": "by-laps", "problem": problem, "bound": 8 * n - 21, "band": 60}
        return claim | {"weights": tours["weights"]}

    claims = {
        "two-factors": factors,
        "tours": tours | {"bounds": [it for it in tours["bounds"] if it["from"] % 4]},
        "one-board": one_board(62),
        "too-high": one_board(102),
    }
    return {
        name: Certificate(document | {"claims": [claim]}, {}).write(SCRATCH / "formula" / name)
        for name, claim in claims.items()
    }


def expect_least_turns(destrier: str, bounds: Path) -> None:
    """Both checkers join the bounds on 2-factors and their families into one exact theorem."""
    paths = [bounds, ROOT / "proofs/families/two-factor"]
    statements = json.loads(subprocess.check_output([destrier, "check", "--json", *paths]))
    exact = statements["statements"][-1]["problem"]
    words = (
        f"verified: For every even n >= {exact['from']}, the least number of turns of a knight's "
        "2-factor of the n x n board is exactly 8n - C. For n = 0, 2, 4, ... modulo "
        f"{2 * len(exact['constants'])}, C is {exact['constants']}."
    )
    if words not in subprocess.check_output([LEAN, *paths], text=True).splitlines():
        sys.exit("error: the checkers differ on the least number of turns of a 2-factor")


def patched(topic: Path, case: dict[str, Any]) -> Path:
    """A forgery that is given as a change to another certificate."""
    certificate = Certificate.read(topic / case["from"])
    for operation in case.get("patch", []):
        *way, last = operation["path"].split("/")[1:]
        parent = certificate.document
        for step in way:
            parent = parent[int(step) if isinstance(parent, list) else step]
        key = int(last) if isinstance(parent, list) else last
        if operation["op"] == "remove":
            del parent[key]
        else:
            parent[key] = operation["value"]
    return certificate.write(SCRATCH / "patched" / topic.name / case["name"])


def forgeries() -> Iterator[Path]:
    for listing in sorted(ROOT.glob("tests/forgeries/*/expected.json")):
        for case in json.loads(listing.read_text()):
            yield patched(listing.parent, case) if "from" in case else listing.parent / case["name"]


def as_closed_tours(folders: list[Path]) -> Iterator[Path]:
    """Many forgeries are about open tours, which Lean does not cover, though their fault is not."""
    for folder in folders:
        text = (folder / "certificate.json").read_bytes()
        if b'"open"' in text:
            copy = shutil.copytree(folder, SCRATCH / "closed" / folder.parent.name / folder.name)
            (copy / "certificate.json").write_bytes(text.replace(b'"open"', b'"closed"'))
            yield copy


def solved(destrier: str) -> Iterator[Path]:
    for board in BOARDS:
        folder = SCRATCH / "solved" / board.replace(" ", "")
        command = [destrier, "solve", "turns", *board.split(), "--threads", "1", "-o", str(folder)]
        subprocess.run(command, check=True, capture_output=True)
        yield folder


def originals(kind: str, groups: list[dict[Path, str]]) -> list[Path]:
    """The smallest accepted certificates of each group that have a claim of this kind."""
    has_kind = re.compile(rf'"kind":\s*"{kind}"'.encode()).search
    chosen = []
    for group in groups:
        fit = [folder for folder, it in group.items() if it == "accepted"]
        fit = [folder for folder in fit if has_kind((folder / "certificate.json").read_bytes())]
        fit.sort(key=lambda folder: sum(path.stat().st_size for path in folder.iterdir()))
        chosen += fit[:2]
    return chosen or sys.exit(f"error: Lean accepts no certificate of the kind {kind}")


def cpu_seconds(folder: Path) -> float:
    before = os.times()
    run_lean([certificate_in(folder)])
    after = os.times()
    spent = after.children_user - before.children_user
    return max(0.05, spent + after.children_system - before.children_system)


def mutants(kind: str, folders: list[Path], options: argparse.Namespace) -> Iterator[Path]:
    """Slow originals are left out, and a slow kind gets only the start of its sequence."""
    seconds = {folder: cpu_seconds(folder) for folder in folders}
    quick = [folder for folder in folders if seconds[folder] <= 5 * min(seconds.values())]
    each = sum(seconds[folder] for folder in quick) / len(quick)
    certificates = [Certificate.read(folder) for folder in quick]
    random = Random(f"{options.seed} {kind}")
    for number in range(min(options.mutations, 3 + int(options.seconds / each))):
        mutant = mutate(random.choice(certificates), kind, random)
        yield mutant.write(SCRATCH / "mutants" / kind / str(number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mutations", type=int, default=500, help="the most for one kind")
    parser.add_argument("--seconds", type=float, default=30, help="of CPU time for one kind")
    parser.add_argument("--destrier", help="a program that is built already")
    options = parser.parse_args()
    destrier = options.destrier or str(ROOT / "scripts/run")
    if not options.destrier:
        subprocess.run([destrier, "--version"], check=True)
        destrier = str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/destrier")
    subprocess.run([ROOT / "scripts/lean-check", "--help"], check=True, stdout=subprocess.DEVNULL)
    shutil.rmtree(SCRATCH, ignore_errors=True)
    totals: Counter[str] = Counter()

    def run(title: str, folders: list[Path]) -> dict[Path, str]:
        results = compare(destrier, folders)
        counts = Counter(results.values())
        print(f"{title}:", ", ".join(f"{n} {it}" for it, n in sorted(counts.items())), flush=True)
        totals.update(counts)
        return results

    def under(folder: str) -> list[Path]:
        return sorted(path.parent for path in (ROOT / folder).rglob("certificate.json"))

    forged, parts = list(forgeries()), parts_of_formula()
    too_high = parts.pop("too-high")
    groups = [
        run("proofs", [it for it in under("proofs") if it != FORMULA]),
        run("samples", under("tests/samples")),
        run("solved here", list(solved(destrier))),
        run("forgeries and their twins", forged),
        run("parts of the formula", list(parts.values())),
    ]
    expect_coverage(groups[0] | groups[2] | groups[4])
    if run("a bound that a tour beats", [too_high])[too_high] != "refused":
        sys.exit("error: a bound that a tour beats is not refused")
    expect_least_turns(destrier, parts["two-factors"])
    expect_even_sizes()
    run("forgeries made closed tours", list(as_closed_tours(forged)))
    for kind in KINDS:
        run(f"mutations of {kind}", list(mutants(kind, originals(kind, groups), options)))
    if totals["differ"]:
        sys.exit(f"error: the checkers differ on {totals['differ']} certificates")
    print(f"The checkers agree on all {totals['accepted'] + totals['refused']} that Lean covers.")
    shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main()
