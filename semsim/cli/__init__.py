"""The `semsim` command. Each subcommand imports what it needs only when it runs."""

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
    options = build_parser().parse_args(arguments)
    if options.run in _MANY_SMALL_MATRICES:  # their threads would only wait for each other
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(options, "jobs", None) == 1:
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # most objects come with the libraries, and stay to the end
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes default to a narrow code page
    try:
        with warnings.catch_warnings(action="always", category=SemsimWarning), reporting_columns():
            warnings.showwarning = lambda message, *_, **__: warn(message)
            status = options.run(options) or 0
        sys.stdout.flush()
    except SemsimError as error:
        print(f"semsim: {in_flags(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _discard_output()
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _discard_output()
        remedy = "Free some disk space and run the same command again."
        print(f"semsim: The output is incomplete: {error.strerror}. {remedy}", file=sys.stderr)
        return 2
    return status


def _discard_output() -> None:
    """Or Python would try to flush it again as it ends."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
