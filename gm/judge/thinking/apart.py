"""Runs a search in a process of its own. In a thread, it would slow every other thread down."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, cast

from gm.computer.player import EFFORT

if TYPE_CHECKING:
    from gm.judge.office import Office

Result = TypeVar("Result")

_ATTEMPTS = 3
# Some hundred times what the default effort needs, so that a busy machine is not taken for a hang.
_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Search:
    """How hard the computer thinks, and where."""

    effort: int
    apart: bool

    @classmethod
    def of(cls, office: "Office", apart: bool) -> "Search":
        return cls(office.config.judge.computer_effort or EFFORT, apart)

    def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Calls a function. Apart, it raises RuntimeError if that fails, and TimeoutExpired if it hangs."""
        if not self.apart:
            return function(*arguments)
        for _ in range(_ATTEMPTS):
            done = subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                input=pickle.dumps((function, arguments)),
                capture_output=True,
                timeout=_SECONDS * max(1, self.effort / EFFORT),
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # So that the daemon's Ctrl-C does not reach it.
                start_new_session=True,
            )
            if done.returncode == 0:
                return cast(Result, pickle.loads(done.stdout))
            # A signal is no fault of the search's: a service that is stopped sends one to all its processes.
            if done.returncode > 0:
                break
        raise RuntimeError(done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}")


if __name__ == "__main__":
    called, given = pickle.load(sys.stdin.buffer)
    pickle.dump(called(*given), sys.stdout.buffer)
