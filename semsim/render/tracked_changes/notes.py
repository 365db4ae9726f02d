"""Makes room in the new file for the footnotes and endnotes that only the old one had."""

from docx.opc.part import Part

from semsim.render.tracked_changes.elements import Element, make, w
from semsim.render.tracked_changes.fingerprints import NOTE_REFERENCES
from semsim.render.tracked_changes.package import WordPackage

_SEPARATORS = {"separator": -1, "continuationSeparator": 0}
"""The notes that hold the lines above all others, with the ids that Word gives them."""


def notes_part(package: WordPackage, kind: str) -> Part:
    """Return the part for each `footnote` or `endnote`, which is added if there is none."""
    if parts := package.parts(f"{kind}s"):
        return parts[0]
    part = package.add_part(f"{kind}s")
    for name, note_id in _SEPARATORS.items():
        line = make("p", make("r", make(name)))
        package.root(part).append(make(kind, line, type=name, id=note_id))
    return part


def add_note(package: WordPackage, reference: Element) -> Element:
    """Add an empty note, point a reference to it, and return it."""
    kind = NOTE_REFERENCES[reference.tag]
    root = package.root(notes_part(package, kind))
    note_id = max((int(note.get(w("id"))) for note in root), default=0) + 1
    root.append(make(kind, id=note_id))
    reference.set(w("id"), str(note_id))
    return root[-1]


def put_notes_in_order(package: WordPackage) -> None:
    """Store and number the notes in the order of their references, as LibreOffice expects."""
    for tag, kind in NOTE_REFERENCES.items():
        for part in package.parts(f"{kind}s"):
            root = package.root(part)
            notes = {note.get(w("id")): note for note in root}
            references = [each for each in package.body.iter(tag) if each.get(w("id")) in notes]
            used = list(dict.fromkeys(reference.get(w("id")) for reference in references))
            new_ids = dict(zip(used, sorted(used, key=int), strict=True))
            for reference in references:
                reference.set(w("id"), new_ids[reference.get(w("id"))])
            for note_id, note in notes.items():
                if note_id not in new_ids and note.get(w("type"), "normal") == "normal":
                    root.remove(note)  # Its reference was a tracked deletion in the input.
            for old_id, new_id in new_ids.items():
                notes[old_id].set(w("id"), new_id)
                root.append(notes[old_id])
