"""The `semsim` command. Arguments go in; text, files and an exit status come out.

Each subcommand is a module with two functions: `register` adds its arguments, and `run` does its
work through `api` or `workflows`. It imports those only when it runs, so that `--help` is fast.
Read `main` below first, and then `compare.py`.
"""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence

from semsim.cli import align, app, compare, diff, evaluate, resources, score, train
from semsim.cli.options import reporting_columns, warn
from semsim.errors import SemsimError, SemsimWarning, in_flags
from semsim.runtime.version import __version__

_COMMANDS = (app, compare, diff, score, align, evaluate, train, resources)
_MANY_SMALL_MATRICES = (app.run, compare.run, diff.run, score.run, align.run, evaluate.run)
"""The commands in which the threads of a matrix library would only wait for each other."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
"""Far above Python's default, since most objects come with the libraries and stay to the end."""
_DISK_IS_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

# Exit statuses. For a signal, shells use 128 and its number.
_ERROR = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="semsim", description="Shows why two texts are as similar as they are."
    )
    parser.add_argument("--version", action="version", version=f"semsim {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    args = build_parser().parse_args(arguments)
    _set_up_process(args)
    try:
        with warnings.catch_warnings(action="always", category=SemsimWarning), reporting_columns():
            warnings.showwarning = lambda message, *_, **__: warn(message)
            status = args.run(args) or 0
        sys.stdout.flush()
    except SemsimError as error:
        print(f"semsim: {in_flags(error)}", file=sys.stderr)
        return _ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _discard_output()
        return _BROKEN_PIPE
    except OSError as error:
        if error.errno not in _DISK_IS_FULL:
            raise
        _discard_output()
        remedy = "Free some disk space and run the same command again."
        print(f"semsim: The output is incomplete: {error.strerror}. {remedy}", file=sys.stderr)
        return _ERROR
    return status


def _set_up_process(args: argparse.Namespace) -> None:
    """Set the threads, the garbage collector and the encoding, before any library is imported."""
    if args.run in _MANY_SMALL_MATRICES:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(args, "jobs", None) == 1:
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes default to a narrow code page


def _discard_output() -> None:
    """Send what is left of the output nowhere, or Python would try to flush it as it ends."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
