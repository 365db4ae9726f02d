"""Opens the archive of a Word file, and finds the parts that refer to each other."""

import io
import posixpath
import re
import zipfile
from typing import Any
from urllib.parse import unquote

import docx
from docx.opc.constants import CONTENT_TYPE
from docx.opc.part import XmlPart
from docx.oxml import parse_xml
from lxml import etree

_CONTENT_TYPES = "[Content_Types].xml"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_STRICT_NAMES = {
    b"/extendedProperties": b"/extended-properties",
    b"/customProperties": b"/custom-properties",
    b'conformance="strict"': b'conformance="transitional"',
}
_TEMPLATE_OR_WITH_MACROS = re.compile(r"(?:template|macroEnabled\w*)\.main\+xml")


def opened(content: bytes) -> Any:
    """Return a file as a python-docx document, also where python-docx alone would refuse it.

    Strict OOXML is made transitional, and relationships to missing parts are dropped.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name.replace("\\", "/"): archive.read(name) for name in archive.namelist()}
    if _STRICT.search(members["_rels/.rels"]):
        members = {name: _transitional(name, data) for name, data in members.items()}
    names = {unquote(name).lower(): name for name in members}
    for name in members:
        if name.endswith(".rels"):
            members[name] = _mended_relationships(name, members[name], names)
    members[_CONTENT_TYPES] = _mended_content_types(members)

    mended = io.BytesIO()
    with zipfile.ZipFile(mended, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return docx.Document(mended)


def unpacked_sizes(content: bytes) -> tuple[int, int]:
    """Return how many bytes of XML an archive holds, and how many bytes in all."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    of_xml = sum(member.file_size for member in members if _is_xml(member.filename))
    return of_xml, sum(member.file_size for member in members)


def _is_xml(name: str) -> bool:
    return name.endswith((".xml", ".rels"))


def _transitional(name: str, data: bytes) -> bytes:
    if not _is_xml(name):
        return data
    for strict, transitional in _STRICT_NAMES.items():
        data = data.replace(strict, transitional)
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", data)


def _mended_relationships(name: str, data: bytes, names: dict[str, str]) -> bytes:
    """Return a part's relationships with each target spelled as in the archive, if it is there."""
    folder = "/" + posixpath.dirname(posixpath.dirname(name))
    relationships = parse_xml(data)
    for relationship in list(relationships):
        if relationship.get("TargetMode") == "External":
            continue
        target = unquote(relationship.get("Target", "")).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/").lower()
        if path in names:
            relationship.set("Target", "/" + names[path])
        else:
            relationships.remove(relationship)
    return etree.tostring(relationships)


def _mended_content_types(members: dict[str, bytes]) -> bytes:
    """Return the table of content types, with one for every part, and a template as a document."""
    types = parse_xml(members[_CONTENT_TYPES])
    for entry in types:
        if _TEMPLATE_OR_WITH_MACROS.search(entry.get("ContentType", "")):
            entry.set("ContentType", CONTENT_TYPE.WML_DOCUMENT_MAIN)
    listed = {entry.get("Extension", "").lower() for entry in types}
    used = {posixpath.splitext(name)[1].lstrip(".").lower() for name in members}
    default = types.tag.replace("Types", "Default")
    for extension in used - listed:
        etree.SubElement(
            types, default, Extension=extension, ContentType="application/octet-stream"
        )
    return etree.tostring(types)


def related(part: Any, relationship_id: str | None) -> Any:
    """Return the part that another refers to, or None if it is missing or outside the file."""
    relationship = part.rels.get(relationship_id)
    if relationship is None or relationship.is_external:
        return None
    return relationship.target_part


def address(part: Any, relationship_id: str | None) -> str:
    """Return the address outside the file that a part refers to, or an empty string."""
    relationship = part.rels.get(relationship_id)
    if relationship is None or not relationship.is_external:
        return ""
    return relationship.target_ref


def parts_of_kind(part: Any, kind: str) -> list[Any]:
    """Return the parts to which one has a relationship of a kind, such as `styles`."""
    return [
        relationship.target_part
        for relationship in part.rels.values()
        if relationship.reltype.endswith(f"/{kind}") and not relationship.is_external
    ]


def part_of_kind(part: Any, kind: str) -> Any:
    return next(iter(parts_of_kind(part, kind)), None)


def root_of(part: Any) -> Any:
    """Return the root element of a part, or None for no part."""
    if part is None:
        return None
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)
