"""The demos, each played once for all the tests that read its mail."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

DEMO = [sys.executable, "-u", "-m", "gm", "demo"]


@dataclass(frozen=True)
class PlayedDemo:
    printed: str
    folder: Path


@pytest.fixture(scope="session", params=["standard", "blind", "fog"])
def played_demo(request, tmp_path_factory):
    """What `gm demo` printed and saved, having ended well and with no complaint."""
    own = tmp_path_factory.getbasetemp()
    # The workers of one run have their folders side by side.
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / f"demo-{request.param}"
    folder.mkdir(exist_ok=True)
    printed = folder / "printed.txt"
    with FileLock(folder / "lock"):
        if not printed.exists():
            done = subprocess.run(
                [*DEMO, "--variant", request.param], cwd=folder, capture_output=True, text=True, timeout=600
            )
            assert (done.returncode, done.stderr) == (0, "")
            printed.write_text(done.stdout, encoding="utf-8")
    return PlayedDemo(printed.read_text(encoding="utf-8"), folder / "demo-mail")
