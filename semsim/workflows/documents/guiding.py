"""Cuts a PDF's words into paragraphs as the other version is cut, where that is no PDF.

A PDF does not say what is a paragraph, a heading or a cell, so its reader guesses. Wherever both
versions have the same words, the other version knows better. The words stay those of the PDF, in
its order. Only what is printed in several ways, such as a bullet, is written as in the guide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    BODY,
    CONTENTS,
    ENDNOTE,
    FOOTER,
    FOOTNOTE,
    HEADER,
    Paragraph,
    table_row,
)
from semsim.workflows.documents.exact import common_runs
from semsim.workflows.documents.formats.word.symbols import shown

# These limits are chosen, not fitted.
_SHORTEST_SURE_RUN = 5
"""In tokens. Fewer may be the same in both versions by chance."""
_LEAST_SHARE_MATCHED = 0.5
"""Of a paragraph's tokens, for it to be of the same kind as the paragraph that they match."""

_TOKEN = re.compile(r"⟦\S+?⟧|\[\d+\]|[._·…]{4,}|\d+|[^\W\d_]+|\S")
_NOTE_REFERENCE = re.compile(r"\[\d+\]")
_NOTE_LABEL = re.compile(r"[ivxl]{1,6}|[⁰¹²³⁴-⁹]+|[*†‡]+")
_LEADER = re.compile(r"[._·…]{4,}")
_BULLET = re.compile(r"[•◦▪▫‣●○■·∙➢➤►⁃o–\-*\uf000-\uf8ff]")
_PAGE_OF_AN_ENTRY = re.compile(r"(?:\s|(?<![._·…])[._·…]{4,} ?)\d{1,4}$")
_ORDER_IN_PRINT = {ENDNOTE: 1, FOOTNOTE: 2, HEADER: 3, FOOTER: 4}
_ORDER_OF_PARTS = {FOOTNOTE: 1, ENDNOTE: 2, HEADER: 3, FOOTER: 4}


@dataclass(slots=True)
class _Token:
    """A word, a number or a sign."""

    text: str
    is_spaced: bool
    paragraph: int
    cell: int
    twin: "_Token | None" = None
    """The same token in the guide."""
    follows_the_guide: bool = False
    """Whether it follows the token before it in both versions, within a long run of such."""


def guided(printed: Sequence[Paragraph], guide: Sequence[Paragraph]) -> list[Paragraph]:
    """Return a PDF's paragraphs, with the bounds and kinds that their words have in the guide."""
    guide = sorted(guide, key=lambda paragraph: _ORDER_IN_PRINT.get(paragraph.part, 0))
    printed = _with_margins_in_order(printed, guide)
    tokens = _matched(_tokens(printed), _tokens(guide), guide)
    groups: list[list[_Token]] = []
    for token in tokens:
        if not groups or _starts_a_paragraph(groups[-1][-1], token):
            groups.append([])
        groups[-1].append(token)

    models = [_model(group) for group in groups]
    levels: dict[int, Counter[int]] = defaultdict(Counter)
    for group, model in zip(groups, models, strict=True):
        if model is not None:
            levels[printed[group[0].paragraph].level][guide[model].level] += 1
    paragraphs = []
    for group, model in zip(groups, models, strict=True):
        guessed = printed[group[0].paragraph]
        if model is None:
            usual_level = levels[guessed.level].most_common(1)
            level = usual_level[0][0] if usual_level and guessed.level else guessed.level
            paragraphs.append(_like(guessed._replace(level=level), group, printed))
        else:
            paragraphs.append(_like(guide[model], group, printed))
    return sorted(_numbered(paragraphs), key=lambda each: _ORDER_OF_PARTS.get(each.part, 0))


def with_typed_contents(
    guide: Sequence[Paragraph], printed: Sequence[Paragraph]
) -> list[Paragraph]:
    """Return the guide with a table of contents that was typed by hand read as the PDF's is."""
    titles = {paragraph.line for paragraph in printed if paragraph.part == CONTENTS}
    paragraphs = []
    for paragraph in guide:
        text = " ".join(paragraph.cells) or paragraph.text
        title = _PAGE_OF_AN_ENTRY.sub("", text).strip()
        if (
            title != text
            and f"{paragraph.marker} {title}".strip() in titles
            and paragraph.part == BODY
        ):
            paragraph = paragraph._replace(text=title, part=CONTENTS, cells=(), row=0)
        paragraphs.append(paragraph)
    return paragraphs


def _with_margins_in_order(
    printed: Sequence[Paragraph], guide: Sequence[Paragraph]
) -> list[Paragraph]:
    """Return a PDF's paragraphs with its headers and footers in the order of the guide's."""
    heads = [paragraph for paragraph in guide if paragraph.part in (HEADER, FOOTER)]

    def place(paragraph: Paragraph) -> int:
        if paragraph.part not in (HEADER, FOOTER):
            return -1
        likenesses = [
            (
                head.part == paragraph.part,
                fuzz.partial_ratio(paragraph.line, head.line),
                fuzz.ratio(paragraph.line, head.line),
            )
            for head in heads
        ]
        return max(range(len(heads)), key=likenesses.__getitem__, default=0)

    return sorted(printed, key=place)


def _tokens(paragraphs: Sequence[Paragraph]) -> list[_Token]:
    tokens = []
    for number, paragraph in enumerate(paragraphs):
        for cell, text in enumerate(paragraph.cells or [paragraph.line]):
            for found in _TOKEN.finditer(text):
                is_spaced = found.start() == 0 or text[found.start() - 1].isspace()
                tokens.append(_Token(found[0], is_spaced, number, cell))
    return tokens


def _key(token: _Token) -> str:
    return token.text.casefold()


def _matched(
    tokens: list[_Token], twins: Sequence[_Token], guide: Sequence[Paragraph]
) -> list[_Token]:
    """Return a PDF's tokens, each with its twin in the guide if it has one."""
    kept = []
    done = done_in_guide = 0
    for start, start_in_guide, size in common_runs([*map(_key, tokens)], [*map(_key, twins)]):
        kept += _reconciled(tokens[done:start], twins[done_in_guide:start_in_guide], guide)
        done, done_in_guide = start + size, start_in_guide + size
        for token, twin in zip(tokens[start:done], twins[start_in_guide:], strict=False):
            token.twin = twin
            kept.append(token)

    places = {id(twin): place for place, twin in enumerate(twins)}
    runs: list[list[_Token]] = []
    expected = None
    for token in kept:
        place = places[id(token.twin)] if token.twin else None
        if place is None or place != expected:
            runs.append([])
        runs[-1].append(token)
        expected = None if place is None else place + 1
    for run in runs:
        if len(run) >= min(_SHORTEST_SURE_RUN, len(twins)):
            for token in run[1:]:
                token.follows_the_guide = True
    return kept


def _reconciled(
    tokens: list[_Token], twins: Sequence[_Token], guide: Sequence[Paragraph]
) -> list[_Token]:
    """Return the tokens between two equal runs, as in the guide if they only look different."""
    tokens = (
        [token for token in tokens if not _LEADER.fullmatch(token.text)] if not twins else tokens
    )
    if len(tokens) == 1 and len(twins) == 2 and tokens[0].text.startswith(twins[0].text):
        word, label = twins[0].text, tokens[0].text.removeprefix(twins[0].text)
        reference = replace(tokens[0], text=label)
        if _NOTE_REFERENCE.fullmatch(twins[1].text) and _is_printed_as(twins[1], reference, guide):
            tokens = [replace(tokens[0], text=word, twin=twins[0]), reference]  # as in `feeⁱ`
    if len(tokens) == len(twins):
        for token, twin in zip(tokens, twins, strict=True):
            if _is_printed_as(twin, token, guide):
                token.text = twin.text
                token.twin = twin
    return tokens


def _is_printed_as(twin: _Token, token: _Token, guide: Sequence[Paragraph]) -> bool:
    paragraph = guide[twin.paragraph]
    if twin.text == inline.PAGE_NUMBER:
        return token.text.isdigit()
    if token.text == inline.PAGE_NUMBER:  # the guide has it as a plain number
        return twin.text.isdigit()
    if _NOTE_REFERENCE.fullmatch(twin.text):
        notes = {each.marker: each.part for each in guide if each.part in (FOOTNOTE, ENDNOTE)}
        if twin.text not in notes:
            return False
        if _NOTE_REFERENCE.fullmatch(token.text):  # the guide counts its endnotes in
            return ENDNOTE in notes.values()
        is_a_label = twin.text == paragraph.marker and token.text.isdigit()
        return is_a_label or bool(_NOTE_LABEL.fullmatch(token.text))
    # A PDF often names only the stand-in for a symbol font.
    is_a_symbol = len(token.text) == 1 and "\uf000" <= token.text <= "\uf0ff"
    if is_a_symbol and twin.text in (shown(token.text, "symbol"), shown(token.text, "wingdings")):
        return True
    is_a_bullet = twin.text == paragraph.marker or bool(paragraph.cells)
    return is_a_bullet and bool(_BULLET.fullmatch(twin.text) and _BULLET.fullmatch(token.text))


def _starts_a_paragraph(before: _Token, token: _Token) -> bool:
    if token.follows_the_guide and before.twin and token.twin:
        return token.twin.paragraph != before.twin.paragraph
    return token.paragraph != before.paragraph


def _model(tokens: Sequence[_Token]) -> int | None:
    """Return the number of the guide's paragraph that has most of some tokens."""
    votes = Counter(token.twin.paragraph for token in tokens if token.twin)
    for paragraph, count in votes.most_common(1):
        if count >= _LEAST_SHARE_MATCHED * len(tokens):
            return paragraph
    return None


def _like(model: Paragraph, tokens: Sequence[_Token], printed: Sequence[Paragraph]) -> Paragraph:
    """Return some tokens as a paragraph of the same kind as a model."""
    if model.cells:
        cells = _cells(model, tokens, printed)
        return table_row(map(_text, cells), model.row)._replace(part=model.part)
    text = _text(tokens)
    if text == model.line.upper():  # its style sets it in capitals
        text = model.line
    if (
        model.part == CONTENTS
        and not tokens[-1].twin
        and printed[tokens[0].paragraph].part != CONTENTS
    ):
        text = _PAGE_OF_AN_ENTRY.sub("", text).strip()
    marker, text = _split_marker(text, model.marker)
    part = model.part
    if printed[tokens[0].paragraph].part == CONTENTS and part == BODY:
        part = CONTENTS
    return Paragraph(text, model.level, marker, model.depth, part, model.is_code)


def _cells(
    model: Paragraph, tokens: Sequence[_Token], printed: Sequence[Paragraph]
) -> list[list[_Token]]:
    """Return the tokens of each cell of a row.

    Where the PDF shows the same columns, they count, since a value may have moved to another.
    """
    guessed = printed[tokens[0].paragraph]
    is_one_row = bool(guessed.cells) and tokens[0].paragraph == tokens[-1].paragraph
    is_all_matched = all(token.twin for token in tokens)
    if is_one_row and (len(guessed.cells) == len(model.cells) or not is_all_matched):
        return [
            [each for each in tokens if each.cell == cell] for cell in range(len(guessed.cells))
        ]
    cells: list[list[_Token]] = [[] for _ in model.cells]
    cell = 0
    for token in tokens:
        if token.twin:
            cell = min(max(cell, token.twin.cell), len(cells) - 1)
        cells[cell].append(token)
    return cells


def _text(tokens: Sequence[_Token]) -> str:
    pieces = []
    for token in tokens:
        spacing = token.twin if token.follows_the_guide and token.twin else token
        pieces.append(f" {token.text}" if spacing.is_spaced else token.text)
    return "".join(pieces).strip()


def _split_marker(text: str, model: str) -> tuple[str, str]:
    """Return a text's marker and the rest, if it opens with one of the same shape as a model."""
    count = len(model.split())
    words = text.split()
    marker, rest = " ".join(words[:count]), " ".join(words[count:])
    if _BULLET.fullmatch(model):
        return model, rest if _BULLET.fullmatch(marker) else text
    if marker == model or (not model.isalpha() and _shape(marker) == _shape(model)):
        return marker, rest
    return "", text


def _shape(marker: str) -> str:
    return re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", marker))


def _numbered(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Yield the paragraphs with the rows of each table counted anew, since some may be new."""
    row = 0
    for paragraph in paragraphs:
        if not paragraph.cells:
            row = 0
        elif paragraph.row == 1:
            row = 1
        else:
            row += 1
        yield paragraph._replace(row=row)
