"""Digests of code and data, which tell whether something that was kept is still current."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_DIGITS = 20  # 80 bits: two keys never meet by chance, and a file's name stays short


def digest(parts: Iterable[bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part).digest())
    return whole.hexdigest()[:_DIGITS]


def _file_of(module: str) -> Path | None:
    """Return the module's file, if it is one of this project's."""
    path = _ROOT.joinpath(*module.split("."))
    files = path.with_suffix(".py"), path / "__init__.py"
    return next((file for file in files if file.is_file()), None)


@cache
def _imported_by(file: Path) -> list[str]:
    """Return the names that a file imports. Those that are no modules do no harm."""
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def code_files(module: str) -> list[Path]:
    """Return the module's file, and the project's files that it imports, directly or not."""
    files: set[Path] = set()
    waiting = [module]
    while waiting:
        file = _file_of(waiting.pop())
        if file and file not in files:
            files.add(file)
            waiting += _imported_by(file)
    return sorted(files)


def contents(patterns: Iterable[Path]) -> Iterator[bytes]:
    """Yield the name and the content of each file. The last part of a path may be a pattern."""
    for pattern in patterns:
        for file in sorted(filter(Path.is_file, pattern.parent.glob(pattern.name))):
            yield file.name.encode()
            yield file.read_bytes()
