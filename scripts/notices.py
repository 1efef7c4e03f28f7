"""Writes THIRD-PARTY-NOTICES.md from the licence files of all that a released program holds.

With --check it writes nothing, and fails if that file is out of date.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "THIRD-PARTY-NOTICES.md"
TARGETS = [
    f"{processor}-{system}"
    for processor in ["x86_64", "aarch64"]
    for system in ["unknown-linux-gnu", "apple-darwin"]
]

# Other people's work inside a crate. HiGHS has more in extern/, for options that are not built.
BUNDLED = {
    "highs-sys": {
        "HiGHS, with IPX and BASICLU (copyright 2016-2019 ERGO-Code)": "HiGHS/LICENSE.txt",
        "pdqsort, in HiGHS": "HiGHS/extern/pdqsort/license.txt",
        "zstr, in HiGHS": "HiGHS/extern/zstr/LICENSE",
    },
    "cadical-sys": {"CaDiCaL": "cadical/LICENSE"},
    "libmimalloc-sys": {"mimalloc": "mimalloc/LICENSE"},
    "dejavu": {"the DejaVu fonts": "assets/dejavu-fonts-ttf-*/LICENSE"},
}

HEADING = """# Third-party notices

The programs hold code and a font by other people, under the licences below. Where a crate offers MIT
among others, that is the one used. Some crates are only in the builds for macOS, and a build with no
solvers has no HiGHS, CaDiCaL or mimalloc. The C and C++ libraries are the system's.

`scripts/notices.py` writes this file, and `destrier notices` prints it.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, text=True)


def crates() -> list[dict[str, Any]]:
    """The crates that are linked in. Those that only run during the build are left out."""
    tree = ["tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = cargo(*tree, *(f"--target={target}" for target in TARGETS)).splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    platforms = (f"--filter-platform={target}" for target in TARGETS)
    known = json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]
    return [it for it in known if it["source"] and (it["name"], f"v{it['version']}") in linked]


def read(path: Path) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def terms_of_mit() -> str:
    ours = read(ROOT / "LICENSE-MIT")
    return ours[ours.index("Permission is") :]


def licences(crate: dict[str, Any]) -> list[str]:
    """The texts that must go with a crate."""
    folder = Path(crate["manifest_path"]).parent
    is_notice = re.compile("(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE).match
    files = sorted(it for it in folder.iterdir() if it.is_file() and is_notice(it.name))
    choices = re.split(r" OR | ?/ ?", crate["license"])
    offers_mit = "MIT" in choices and " AND " not in crate["license"]
    if offers_mit:
        files = [it for it in files if "MIT" in it.name.upper()] or files
    if files:
        return [read(file) for file in files]
    authors = ", ".join(it.split(" <")[0] for it in crate["authors"]) or "its authors"
    if offers_mit:
        return [f"By {authors}. The crate names the MIT licence:\n\n{terms_of_mit()}"]
    if crate["license"] == "0BSD":
        return [f"By {authors}. The crate names the licence 0BSD, which asks for no notice."]
    sys.exit(f"{crate['name']} has no licence file; teach {__file__} what {crate['license']} asks")


def notices() -> str:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    rust = f"Copyright (c) The Rust Project Contributors\n\n{terms_of_mit()}"
    holders[rust].append("the Rust standard library")
    for crate in sorted(crates(), key=lambda it: (it["name"], it["version"])):
        for work, pattern in BUNDLED.get(crate["name"], {}).items():
            [file] = Path(crate["manifest_path"]).parent.glob(pattern)
            holders[read(file)].append(work)
        for text in licences(crate):
            holders[text].append(f"{crate['name']} {crate['version']}")
    sections = (
        f"\n## {', '.join(names)}\n\n````\n{text}\n````\n" for text, names in holders.items()
    )
    return HEADING + "".join(sections)


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        NOTICES.write_text(notices(), encoding="utf-8")
    elif NOTICES.read_text(encoding="utf-8") != notices():
        sys.exit(f"{NOTICES.name} is out of date: run python3 scripts/notices.py")
