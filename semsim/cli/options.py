"""Options and habits that several commands share."""

import argparse
import sys
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="semantiklue, or the path of a model file")


def warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)
