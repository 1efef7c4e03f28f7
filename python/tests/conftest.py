"""The tests are of the installed wheel, and each has an empty folder to work in."""

import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """Runs one of the wheel's own programs."""

    def run(command):
        name, *arguments = command.split()
        path = Path(sysconfig.get_path("scripts"), name)
        return subprocess.run([path, *arguments], capture_output=True, text=True, check=False)

    return run
