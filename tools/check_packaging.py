"""Installs the project as its users would, in new environments outside the checkout, and tries it in each.

It is installed from a wheel built from the sdist, from the last commit by a git+file:// URL, and from the
wheel again with each direct dependency at the lowest version that pyproject.toml allows.
"""

import re
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# The demo does not import everything. `gm.__main__` would run the command line.
IMPORT_EVERY_MODULE = """
import importlib, pkgutil, gm
for module in pkgutil.walk_packages(gm.__path__, "gm."):
    if module.name != "gm.__main__":
        importlib.import_module(module.name)
"""


def lowest_versions() -> list[str]:
    """Returns a pin at the floor of each run-time dependency: "lxml>=5" gives "lxml==5"."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for requirement in project["dependencies"] + project["optional-dependencies"]["postgres"]:
        floor = re.match(r"([^<>=]+)>=([^,]+)", requirement)
        if floor is None:
            sys.exit(f"{requirement} in pyproject.toml has no floor; write it as name>=version")
        pins.append(f"{floor[1]}=={floor[2]}")
    return pins


def check(requirements: Sequence[str], folder: Path, *demo_flags: str) -> None:
    """Installs into a new environment, and there imports every module and runs the help and both demos."""
    print(f"Checking {folder.name}", flush=True)
    venv.create(folder, with_pip=True)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))

    def run(program: str, *arguments: str) -> None:
        subprocess.run([programs / program, *arguments], check=True, cwd=folder)

    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
    run("python", "-c", IMPORT_EVERY_MODULE)
    run("gm", "--help")
    run("gm", "game", "new", "--help")
    for command, variant in (("gm", "standard"), ("pbem-gm", "blind")):
        run(command, "demo", "--variant", variant, "--out", variant, *demo_flags)
        for made in ("*-map.png", "*-replay.html"):
            if not any((folder / variant / "pages").glob(made)):
                sys.exit(f"The {variant} demo made no {made} in {folder.name}")


def main() -> None:
    pins = lowest_versions()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # With no flags, build makes the sdist and then the wheel from it.
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
        wheel = str(next(folder.glob("*.whl")))
        check([wheel], folder / "from-wheel")
        # One year has every kind of mail and file, and the whole demos have just run.
        check([f"git+{ROOT.as_uri()}"], folder / "from-git", "--years", "1")
        check([wheel, *pins], folder / "lowest-versions", "--years", "1")


if __name__ == "__main__":
    main()
