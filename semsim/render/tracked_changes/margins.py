"""Pairs the headers and footers of two versions, section by section."""

from collections.abc import Iterator, Mapping

from docx.opc.part import Part
from docx.oxml.ns import qn

from semsim.render.tracked_changes.elements import Element, make, name_of, text_of, w
from semsim.render.tracked_changes.package import WordPackage

Margins = dict[tuple[str, str], Part]
"""The parts that a section shows, by `header` or `footer` and by the pages that they are for."""


def margins_by_section(package: WordPackage) -> dict[Element, Margins]:
    """Return what each `w:sectPr` shows, which is the previous section's unless it has its own."""
    sections = {}
    shown: Margins = {}
    for section in package.body.iter(w("sectPr")):
        shown = dict(shown)
        for reference in section.iterchildren(w("headerReference"), w("footerReference")):
            if relation := package.main.rels.get(reference.get(qn("r:id"))):
                kind = name_of(reference).removesuffix("Reference")
                shown[kind, reference.get(w("type"), "default")] = relation.target_part
        sections[section] = shown
    return sections


def paired_margins(
    old: WordPackage,
    new: WordPackage,
    new_sections: Mapping[Element, Margins],
    partners: Mapping[Element, Element],
) -> Iterator[tuple[Part | None, Part]]:
    """Yield each header and footer of the new file once, after the old one in its place.

    `partners` has the old section for each new one that was kept. A section that was added is
    compared with the next. For a header that was removed, an empty one is added.
    """
    old_sections = margins_by_section(old)
    partner = next(reversed(old_sections), None)
    old_margins = {}
    for section in reversed(list(new_sections)):
        partner = partners.get(section, partner)
        old_margins[section] = old_sections.get(partner, {})

    last = next(reversed(list(new_sections)), None)
    done_old: set[Part | None] = set()
    done_new = set()
    follows_an_added_section = False
    for section, shown in new_sections.items():
        for place, part in shown.items():
            if part not in done_new:
                done_new.add(part)
                done_old.add(old_margins[section].get(place))
                yield old_margins[section].get(place), part
        if section not in partners and section is not last:
            follows_an_added_section = True
            continue
        if follows_an_added_section:  # It could inherit nothing once that one is rejected.
            follows_an_added_section = False
            for place, part in shown.items():
                _refer(new, section, place, part)
        for place, old_part in old_margins[section].items():
            is_removed = place not in shown and old_part not in done_old
            if is_removed and _shows_something(old.root(old_part)):
                done_old.add(old_part)
                part = new.add_part(place[0])
                _refer(new, section, place, part)
                yield old_part, part


def _refer(package: WordPackage, section: Element, place: tuple[str, str], part: Part) -> None:
    """Make a section name a header or footer, unless it names one for those pages."""
    kind, pages = place
    if all(each.get(w("type")) != pages for each in section.findall(w(f"{kind}Reference"))):
        reference = make(f"{kind}Reference", type=pages)
        reference.set(qn("r:id"), package.relate_to(part, kind))
        section.insert(0, reference)


def _shows_something(root: Element) -> bool:
    return bool(text_of(root)) or next(root.iter(w("drawing"), w("pict")), None) is not None
