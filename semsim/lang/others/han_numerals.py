"""Reads the numbers that Chinese and Japanese write in characters, such as 三百五十万."""

import re

_DIGITS = {digit: value for value, digit in enumerate("〇一二三四五六七八九")}
_DIGITS |= {"零": 0, "两": 2, "兩": 2}
_SMALL_SCALES = {"十": 10, "百": 100, "千": 1000}
_LARGE_SCALES = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8, "兆": 10**12}
_SCALES = _SMALL_SCALES | _LARGE_SCALES
_ANY = "".join([*_DIGITS, *_SCALES])
_DIGIT = f"[{''.join(_DIGITS)}]"

NUMBER = re.compile(
    rf"(?<![\d{_ANY}])(?!百分之)(?P<whole>[{_ANY}]{{1,24}})"
    rf"(?:[点點](?P<decimals>{_DIGIT}+)(?![十分刻{_ANY[:10]}]))?"
)
"""A number in characters. After figures, such characters are scales. 三点五十分 is a time."""

_VAGUE = re.compile(rf"^[百千万萬亿億兆]|(?![零〇]){_DIGIT}{{2}}|[百千万萬](?![零〇]){_DIGIT}$")
"""A scale alone, as in 万一; two guesses, as in 三四十; or a shortened number, as in 两万五."""


def value_of(number: re.Match[str]) -> float:
    whole = number["whole"]
    if all(character in _DIGITS for character in whole):  # 二〇二三
        value = int(_figures(whole))
    else:
        value = _with_scales(whole)
    return float(f"{value}.{_figures(number['decimals'] or '〇')}")


def is_vague(number: re.Match[str]) -> bool:
    """Return whether it may mean something else than its value."""
    is_a_year = re.fullmatch(f"{_DIGIT}{{4}}", number["whole"])
    return not is_a_year and bool(_VAGUE.search(number["whole"]))


def _figures(digits: str) -> str:
    return "".join(str(_DIGITS[digit]) for digit in digits)


def _with_scales(characters: str) -> int:
    """Return the value. The greatest scale multiplies all that stands before it."""
    scales = [character for character in characters if character in _SCALES]
    if not scales:
        return _DIGITS[characters[-1]] if characters else 0
    greatest = max(scales, key=_SCALES.__getitem__)
    before, _, after = characters.rpartition(greatest)
    return (_with_scales(before) or 1) * _SCALES[greatest] + _with_scales(after)
