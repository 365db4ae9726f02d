"""From a file's bytes to its lines."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked

Lines = Callable[[], Iterator[str]]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_UTF8_LETTER = re.compile(rb"[\xc2-\xd7][\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}")


def read_lines(path: Path) -> Lines:
    """Decode by byte-order mark, else as UTF-8, else as Windows' cp1252. Line ends are kept."""
    encoding = _encoding(path)

    def lines() -> Iterator[str]:
        with io.TextIOWrapper(open_unpacked(path), encoding, newline="") as file:
            try:
                for number, line in enumerate(file, 1):
                    if "\0" in line:
                        raise InputError(
                            f"{path.name} has a NUL character in line {number}, so it is not "
                            "plain text. Remove it, or export the data again as CSV."
                        )
                    yield line.lstrip("\ufeff").removesuffix("\x1a")
            except UnicodeError:
                raise InputError(
                    f"{path.name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8."
                ) from None

    return lines


def _encoding(path: Path) -> str:
    with open_unpacked(path) as file:
        try:
            start = file.read(4)
            if marked := next((e for mark, e in _MARKS.items() if start.startswith(mark)), None):
                return marked
            if start[1::2] == b"\0\0" or start[::2] == b"\0\0":
                return "utf-16-le" if start[0] else "utf-16-be"
            file.seek(0)
            first_invalid, has_utf8 = 0, False
            for number, line in enumerate(file, 1):
                try:
                    has_utf8 |= bool(line.decode() and _UTF8_LETTER.search(line))
                except UnicodeError:
                    first_invalid = first_invalid or number
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Cannot unpack {path.name}: {error}. Fetch it again.") from error
    if first_invalid and has_utf8:
        raise InputError(
            f"{path.name} is UTF-8, but line {first_invalid} is in another encoding. "
            "Mend that line, or save the whole file as UTF-8."
        )
    return "cp1252" if first_invalid else "utf-8"
