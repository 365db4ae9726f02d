"""Opens a version that is a DOCX, as it is with its tracked changes accepted."""

from collections import defaultdict

from docx.oxml.ns import qn

from semsim.render.tracked_changes.elements import Element, remove, w
from semsim.render.tracked_changes.package import Sources, WordPackage
from semsim.render.tracked_changes.resolving import accept_all
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.formats import word


def opened(document: Document) -> tuple[WordPackage, Sources]:
    """Return a copy of a version's file that may be changed."""
    assert document.word_file
    package = WordPackage(word.opened(document.word_file))
    roots = package.story_roots()
    counterparts = _counterparts(document, roots)
    for root in roots:
        accept_all(root)
        _drop_unshown_spaces(root)
    # This setting would open the file with its changes out of sight.
    remove(package.document.settings.element.find(w("revisionView")))
    present = {element for root in roots for element in root.iter(w("p"), w("tr"))}
    sources = [
        [counterparts[source] for source in paragraph.source if counterparts.get(source) in present]
        for paragraph in document.paragraphs
    ]
    return package, sources


def _drop_unshown_spaces(root: Element) -> None:
    """Remove the spaces at the ends of texts that Word does not show, as no one asked it to."""
    for text in root.iter(w("t")):
        holders = (text, *text.iterancestors())
        if text.text and not any(each.get(qn("xml:space")) == "preserve" for each in holders):
            text.text = text.text.strip(" \t\r\n")


def _counterparts(document: Document, roots: list[Element]) -> dict[Element, Element]:
    """Return the copy's paragraph or row for each one in the trees that the reader parsed."""
    copies = defaultdict(list)
    for root in roots:
        copies[_signature(root)].append(root)
    sources = (source for paragraph in document.paragraphs for source in paragraph.source)
    counterparts: dict[Element, Element] = {}
    for root in {source.getroottree().getroot() for source in sources}:
        for copy in copies[_signature(root)][:1]:
            tags = w("p"), w("tr")
            counterparts.update(zip(root.iter(*tags), copy.iter(*tags), strict=False))
    return counterparts


def _signature(root: Element) -> tuple[str, ...]:
    return root.tag, *(text.text for text in root.iter(w("t")))
