"""Wherever LibreOffice shows other content after one small edit, the documents differ.

The test tries a seeded sample. Set SEMSIM_ALL_MUTANTS=1 to try every edit, which takes minutes.
"""

import hashlib
import os
import random
from collections import Counter
from ctypes import c_uint

import pypdfium2
import pypdfium2.raw as pdfium
from lxml import etree

from semsim.errors import InputError
from semsim.workflows.documents.formats.word import read_word
from tests.workflows.documents.word_files import NAMESPACES, image, packed, rich_members

SAMPLE = 100
OTHER_VALUES = {
    "0": "1", "1": "0", "22": "2", "FFFFFF": "000000", "C00000": "FFFFFF", "000080": "FFFFFF",
    "preserve": "default", "superscript": "subscript", "Symbol": "Arial", "F0A3": "F0B3",
    "decimal": "lowerLetter", "upperRoman": "decimal", "lowerLetter": "lowerRoman",
    "bullet": "decimal", "restart": "continue", "default": "even", "first": "default",
    "even": "first", "begin": "end", "separate": "end", "end": "begin", "center": "right",
    "page": "textWrapping", "rect": "ellipse", "firstRow": "lastRow", "clear": "solid",
}  # fmt: skip
LEFT_ALONE = [
    "//w:del/descendant-or-self::*",  # semsim takes a deletion as accepted
    "//w:br/parent::*/descendant-or-self::*",  # the count of pages, and so of headers, is layout
    "//w:style/w:name",  # LibreOffice ignores a style without one, and semsim applies it
]


def altered(setting):
    if setting in OTHER_VALUES:
        return OTHER_VALUES[setting]
    return str(int(setting) + 1) if setting.isdigit() else f"{setting}q"


def edits(files):
    """Yields each edit as a part, an element's place in it, and what to alter there."""
    for name, data in files.items():
        if name.endswith((".xml", ".rels")) and name.startswith("word/"):
            root = etree.fromstring(data)
            left_alone = root.xpath("|".join(LEFT_ALONE), namespaces=NAMESPACES)
            for place, element in enumerate(root.iter()):
                if element in left_alone:
                    continue
                if place > 0:
                    yield name, place, "element"
                if element.text:
                    yield name, place, "text"
                yield from ((name, place, key) for key in element.attrib)


def mutant(files, name, place, what):
    """Returns the file with an edit, and a description of the edit."""
    root = etree.fromstring(files[name])
    element = list(root.iter())[place]
    description = f"{name} {root.getroottree().getpath(element)} {what.rpartition('}')[2]}"
    if what == "element":
        element.getparent().remove(element)
    elif what == "text":
        element.text = altered(element.text)
    else:
        element.set(what, altered(element.get(what)))
    return packed(files | {name: etree.tostring(root)}), description


def read(content):
    try:
        body, margins, _ = read_word("a.docx", content)
    except InputError:
        return None
    return [" ".join(paragraph.line.split()) for paragraph in body + margins if paragraph.line]


def shown(path):
    """Returns a count of the characters and pictures that can be seen in a PDF."""
    seen = Counter()
    for page in pypdfium2.PdfDocument(path):
        objects = list(page.get_objects())
        boxes = [found.get_bounds() for found in objects if found.type == pdfium.FPDF_PAGEOBJ_PATH]
        for found in objects:
            if found.type == pdfium.FPDF_PAGEOBJ_IMAGE:
                pixels = found.get_bitmap().to_pil().convert("RGB").resize((4, 4)).tobytes()
                seen[hashlib.sha256(bytes(part // 128 for part in pixels)).hexdigest()] += 1
        text = page.get_textpage()
        for index in range(text.count_chars()):
            character = chr(pdfium.FPDFText_GetUnicode(text, index))
            if character.isprintable() and not character.isspace():
                seen[character, look(text, index, boxes)] += 1
    return seen


def look(text, index, boxes):
    left, bottom, right, top = text.get_charbox(index, loose=True)
    middle, margin = (left + right) / 2, (top - bottom) / 3
    behind = [box for box in boxes if box[0] < middle < box[2]]
    channels = [c_uint() for _ in range(4)]
    pdfium.FPDFText_GetFillColor(text, index, *channels)
    is_white = all(channel.value == 255 for channel in channels)
    is_shaded = any(box[1] < bottom + margin and top - margin < box[3] for box in behind)
    if top - bottom < 2 or (is_white and not is_shaded):
        return "unseen"
    is_struck = any(
        bottom + margin < box[3] < top - margin and box[3] - box[1] < 3 for box in behind
    )
    return "struck" if is_struck else "plain"


def test_no_edit_that_libreoffice_shows_is_missing(converted, tmp_path):
    files = rich_members()
    chosen = list(edits(files))
    if not os.environ.get("SEMSIM_ALL_MUTANTS"):
        chosen = random.Random(0).sample(chosen, SAMPLE)
    original = packed(files)
    expected = read(original)
    mutants = [mutant(files, *edit) for edit in chosen]
    unnoticed = [(content, edit) for content, edit in mutants if read(content) == expected]
    assert 0 < len(unnoticed) < len(mutants)

    # These show that each kind of edit would be seen in the PDF.
    document = files["word/document.xml"]
    controls = [
        packed(files | {"word/document.xml": document.replace(old, new)})
        for old, new in (
            (b"nine", b"none"),
            (b'<w:strike w:val="0"/>', b"<w:strike/>"),
            (b"C00000", b"FFFFFF"),
        )
    ]
    controls.append(packed(files | {"word/image1.png": image("blue")[-1]}))
    contents = [original, *controls, *(content for content, _ in unnoticed)]
    paths = [tmp_path / f"{number}.docx" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    pdfs = [
        pdf
        for start in range(0, len(paths), 200)  # LibreOffice takes only so many arguments
        for pdf in converted("pdf", *paths[start : start + 200])
    ]

    as_it_was = shown(pdfs[0])
    assert all(shown(pdf) != as_it_was for pdf in pdfs[1 : 1 + len(controls)])
    missing = []
    refused = [pdf for pdf in pdfs if not pdf.exists()]  # some edits damage the file
    assert len(refused) < len(pdfs) / 10
    for (_, edit), pdf in zip(unnoticed, pdfs[1 + len(controls) :], strict=True):
        if pdf.exists() and (now := shown(pdf)) != as_it_was:
            missing.append(f"{edit}: {list(as_it_was - now)[:6]} > {list(now - as_it_was)[:6]}")
    print(f"{len(mutants)} edits, {len(unnoticed)} unnoticed, {len(refused)} refused")
    assert not missing
