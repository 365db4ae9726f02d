"""Writes small Word files, and resolves and checks tracked changes with no code of semsim's."""

import io
import re
import zipfile
from collections import Counter
from xml.sax.saxutils import escape

from lxml import etree

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = {"w": MAIN, "r": RELATIONS}
W = f"{{{MAIN}}}"
DECLARED = (
    f'xmlns:w="{MAIN}" xmlns:r="{RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)
STORY = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
STYLES = (
    '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/>'
    '<w:pPr><w:numPr><w:numId w:val="{}"/></w:numPr></w:pPr></w:style>'
)
LEVELS = "".join(
    f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
    f'<w:lvlText w:val="{text}"/></w:lvl>'
    for level, (style, text) in enumerate([("decimal", "%1."), ("lowerLetter", "(%2)")])
)


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def field_character(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code):
    instruction = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return field_character("begin") + instruction + field_character("separate")


def paragraph(content, settings=""):
    content = content if content.startswith("<") or not content else run(content)
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def table(rows):
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def package(body, notes=(), header=None, list_id=1):
    """A DOCX file. Its links `a` and `b` lead to example.org, and its notes count from 1."""
    parts = {
        "styles": ("styles", STYLES.format(list_id)),
        "numbering": (
            "numbering",
            f'<w:abstractNum w:abstractNumId="0">{LEVELS}</w:abstractNum>'
            f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="0"/></w:num>',
        ),
    }
    if notes:
        listed = (
            f'<w:footnote w:id="{number}">{paragraph(text)}</w:footnote>'
            for number, text in enumerate(notes, 1)
        )
        parts["footnotes"] = "footnotes", "".join(listed)
    section = ""
    if header:
        parts["header"] = "hdr", paragraph(header)
        section = '<w:headerReference w:type="default" r:id="header"/>'
    links = [(kind, kind, f'Target="{kind}.xml"') for kind in parts]
    links += [
        (x, "hyperlink", f'Target="https://example.org/{x}" TargetMode="External"') for x in "ab"
    ]
    parts["document"] = "document", f"<w:body>{body}<w:sectPr>{section}</w:sectPr></w:body>"

    kinds = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{kinds}.{name.replace("document", "document.main")}+xml"/>'
        for name in parts
    )
    members = {
        "[Content_Types].xml": (
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relationships([("main", "officeDocument", 'Target="word/document.xml"')]),
        "word/_rels/document.xml.rels": _relationships(links),
    }
    for name, (root, content) in parts.items():
        members[f"word/{name}.xml"] = f"<w:{root} {DECLARED}>{content}</w:{root}>"
    return _zipped(members)


def _relationships(links):
    listed = "".join(
        f'<Relationship Id="{key}" Type="{RELATIONS}/{kind}" {target}/>'
        for key, kind, target in links
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{listed}</Relationships>'


def _zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stories(content):
    members = members_of(content)
    return {name: etree.fromstring(members[name]) for name in members if STORY.fullmatch(name)}


def find(root, path):
    return root.xpath(path, namespaces=NAMESPACES)


def revisions(content):
    """Each tracked stretch of text, such as `-thirty` or `+sixty`."""
    return [
        ("+" if revision.tag == W + "ins" else "-") + text
        for root in stories(content).values()
        for revision in find(root, "//w:ins | //w:del")
        if (text := "".join(find(revision, "w:r/w:t/text() | w:r/w:delText/text()")))
    ]


def resolved(content, dropped):
    """The file with all changes accepted, if `del` is dropped, or rejected, if `ins` is."""
    roots = stories(content)
    for root in roots.values():
        for move in find(root, "//w:moveFrom | //w:moveTo"):  # LibreOffice finds moves by itself
            move.tag = W + ("del" if move.tag == W + "moveFrom" else "ins")
        for change in find(root, "//w:pPrChange | //w:rPrChange") if dropped == "ins" else ():
            settings = change.getparent()
            settings[:] = [*change[0], *find(settings, "w:rPr | w:sectPr")]
        gone = (
            f"//w:tbl[not(w:tr[not(w:trPr/w:{dropped})])] | //w:tr[w:trPr/w:{dropped}] | "
            f"//w:tc[w:tcPr/w:cell{dropped.title()}] | //w:{dropped}[not(parent::w:rPr)]"
        )
        for element in find(root, gone):
            element.getparent().remove(element)
        for unended in find(root, f"//w:p[w:pPr/w:rPr/w:{dropped}]"):
            inner = find(unended, "*[not(self::w:pPr)]")
            following = unended.getnext()
            if following is not None and following.tag == W + "p":
                start = len(find(following, "w:pPr"))
                following[start:start] = inner
            elif find(unended, ".//w:r"):
                continue
            unended.getparent().remove(unended)
        etree.strip_elements(root, W + "pPrChange", W + "rPrChange", W + "cellIns", W + "cellDel")
        etree.strip_tags(root, W + "ins", W + "del")
        for text in find(root, "//w:delText | //w:delInstrText"):
            text.tag = W + ("t" if text.tag == W + "delText" else "instrText")
    return _zipped(members_of(content) | {name: etree.tostring(roots[name]) for name in roots})


FORBIDDEN = [
    "//w:del/w:r/w:t | //w:del/w:r/w:instrText",
    "(//w:delText | //w:delInstrText)[not(ancestor::w:del)]",
    "(//w:ins | //w:del)/*[self::w:ins or self::w:del or self::w:hyperlink or self::w:fldSimple]",
    "(//w:pPr | //w:tcPr | //w:tblPr | //w:r/w:rPr)[preceding-sibling::*]",
    "//w:pPr/w:rPr/*[self::w:ins or self::w:del][preceding-sibling::*]",
    "//w:pPr/w:rPr[following-sibling::*[not(self::w:sectPr or self::w:pPrChange)]]",
    "(//w:pPrChange | //w:rPrChange | //w:body/w:sectPr)[following-sibling::*]",
    "//w:pPrChange/w:pPr/*[self::w:rPr or self::w:sectPr]",
    "(//w:tc | //w:txbxContent | //w:footnote | //w:hdr)[not(*[last()][self::w:p or self::w:sdt])]",
    "//w:tr[not(.//w:tc)] | //w:tbl[not(w:tblPr)]",
    "//*[contains(text(), '⟦')]",
]
"""What Word refuses to open, or no one should see."""


def faults(content):
    """What in a file breaks the rules for tracked changes."""
    found = []
    ids = Counter()
    members = members_of(content)
    for name, root in stories(content).items():
        found += [path for path in FORBIDDEN if find(root, path)]
        ids.update(find(root, "//*[@w:author]/@w:id"))
        ids.update(f"drawing {key}" for key in find(root, "//*[local-name()='docPr']/@id"))
        relationships = members.get(name.replace("word/", "word/_rels/") + ".rels", b"").decode()
        found += [key for key in find(root, "//@r:*") if f'Id="{key}"' not in relationships]
        open_fields = []
        for character in find(root, "//w:fldChar"):
            kind, parent = character.get(W + "fldCharType"), character.getparent().getparent()
            fate = parent.tag if parent.tag in (W + "ins", W + "del") else ""
            if kind == "begin":
                open_fields.append(fate)
            elif open_fields[-1:] != [fate]:
                found.append("a field that is tracked in part")
            elif kind == "end":
                open_fields.pop()
        found += ["a field without an end"] * len(open_fields)
    return found + [f"id {key} twice" for key, count in ids.items() if count > 1]
