"""From a file's bytes to its lines."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked
from semsim.workflows.tables.limits import LONGEST_LINE, check_row

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 1 << 16  # how much is read at once
_TELLING_LINE = re.compile(rb"[\x80-\xff][^\n]*\n?\0?")
_UNDECODED = re.compile("[\udc80-\udcff]")


class TextFile:
    """A text file, which may be compressed, with its encoding and its line ends worked out."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.name = path.name
        with self._unpacking():
            sample = b"" if encoding else _sample(path)
        self.encoding = encoding or _guess(sample)
        self.notes: tuple[str, ...] = ()
        if not encoding and self.encoding == "cp1252" and not sample.isascii():
            words = sample.decode("cp1252", "replace").replace(",", " ").split()
            example = next((word for word in words if not word.isascii()), "")[:30]
            self.notes = (
                f'{self.name} is not Unicode, and is read as Windows-1252, as in "{example}". '
                "If that looks wrong, name its encoding with `encoding=`",
            )
        with self._opened("") as file:
            self.start = file.read(_BLOCK).lstrip("\ufeff")
        # A carriage return ends a line only in the files of old Macs. Elsewhere it is in a text.
        is_mac = self.start.count("\r") > 2 * self.start.count("\n")
        self._newline = "\r" if is_mac and not self.start.endswith("\n") else "\n"

    def pieces(self, longest: int = LONGEST_LINE) -> Iterator[str]:
        """Yield the lines with their ends. A line that is too long comes in parts."""
        with self._opened(self._newline) as file:
            for number, line in enumerate(iter(partial(file.readline, longest), ""), 1):
                if "\0" in line:
                    raise InputError(
                        f"{self.name} has a NUL character in line {number}, so it is not plain "
                        "text. Export the data again as CSV, or name its encoding with `encoding=`"
                    )
                if not line.isascii() and _UNDECODED.search(line):
                    raise self._undecodable(f"Line {number} of {self.name}")
                yield line.lstrip("\ufeff").removesuffix("\x1a")

    def lines(self) -> Iterator[str]:
        """Yield the lines with their ends, and raise at one that is too long."""
        for line in self.pieces(LONGEST_LINE + 10):
            check_row(self.name, len(line))
            yield line

    @contextmanager
    def _opened(self, newline: str) -> Iterator[io.TextIOWrapper]:
        with self._unpacking(), open_unpacked(self.path) as file:
            try:
                text = io.TextIOWrapper(file, self.encoding, "surrogateescape", newline)
            except (LookupError, ValueError):
                raise InputError(
                    f'"{self.encoding}" is no encoding. '
                    "Give one such as utf-8, cp1252, mac-roman or shift-jis to `encoding=`"
                ) from None
            try:
                yield text
            except UnicodeError:
                raise self._undecodable(self.name) from None

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Cannot unpack {self.name}: {error}. Fetch it again.") from error

    def _undecodable(self, place: str) -> InputError:
        return InputError(
            f"{place} is not {self.encoding}. "
            "Save the whole file as UTF-8, or name its encoding with `encoding=`"
        )


def decoded(name: str, content: bytes) -> str:
    """Return the text of a whole file that is in memory."""
    encoding = _guess(content)
    with suppress(UnicodeError):
        if "\0" not in (text := content.decode(encoding)):
            return text.lstrip("\ufeff")
    raise InputError(f"{name} is not plain text in {encoding}. Save it as UTF-8.")


def _sample(path: Path) -> bytes:
    """Return the bytes to guess the encoding from: up to the first line that is not ASCII.

    Any later line must agree with that one, or an error names it.
    """
    with open_unpacked(path) as file:
        first = block = file.read(_BLOCK)
        while block and block.isascii():
            block = file.read(_BLOCK)
        block += file.read(100)
    line = _TELLING_LINE.search(block)
    return block[: line.end()] if line else first


def _guess(sample: bytes) -> str:
    import chardet

    detected = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return detected["encoding"] or "utf-8"
