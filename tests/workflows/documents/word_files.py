"""Builds Word files from XML, with no code of semsim's or python-docx's."""

import io
import zipfile

from PIL import Image

from semsim.workflows.documents.reading import File, read_both

OPEN_XML = "http://schemas.openxmlformats.org"
MICROSOFT = "http://schemas.microsoft.com/office"
NAMESPACES = {
    "w": f"{OPEN_XML}/wordprocessingml/2006/main",
    "r": f"{OPEN_XML}/officeDocument/2006/relationships",
    "m": f"{OPEN_XML}/officeDocument/2006/math",
    "mc": f"{OPEN_XML}/markup-compatibility/2006",
    "a": f"{OPEN_XML}/drawingml/2006/main",
    "c": f"{OPEN_XML}/drawingml/2006/chart",
    "pic": f"{OPEN_XML}/drawingml/2006/picture",
    "wp": f"{OPEN_XML}/drawingml/2006/wordprocessingDrawing",
    "w14": f"{MICROSOFT}/word/2010/wordml",
    "w15": f"{MICROSOFT}/word/2012/wordml",
    "w16se": f"{MICROSOFT}/word/2015/wordml/symex",
    "wps": f"{MICROSOFT}/word/2010/wordprocessingShape",
    "wpg": f"{MICROSOFT}/word/2010/wordprocessingGroup",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "x": "urn:example:unknown",
}
DECLARATIONS = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
ROOTS = {"header": "w:hdr", "footer": "w:ftr", "chart": "c:chartSpace"}
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
TRACK = 'w:id="90" w:author="A"'


def members(body, links=(), **parts):
    """Returns the members of an archive. Each part's name is also the id of its relationship.

    A part that is a string is the content of its root, and is named after its kind: `header1`.
    Any other is a kind of relationship, a content type and bytes.
    """
    files = {"word/document.xml": xml("w:document", f"<w:body>{body}</w:body>")}
    types = {"word/document.xml": f"{WORD_TYPE}.document.main+xml"}
    relationships = [
        relationship(name, "hyperlink", address, 'TargetMode="External"')
        for name, address in dict(links).items()
    ]
    for name, part in parts.items():
        if isinstance(part, str):
            kind = name.rstrip("0123456789")
            content_type = f"{WORD_TYPE}.{kind}+xml".replace(
                "wordprocessingml.chart", "drawingml.chart"
            )
            part = (kind, content_type, xml(ROOTS.get(kind, f"w:{kind}"), part))
        kind, content_type, content = part
        path = f"{name}.{content_type.replace('+', '/').rpartition('/')[2]}"
        files[f"word/{path}"] = content
        types[f"word/{path}"] = content_type
        relationships.append(relationship(name, kind, path))
    overrides = "".join(
        f'<Override PartName="/{path}" ContentType="{content_type}"/>'
        for path, content_type in types.items()
    )
    files["[Content_Types].xml"] = (
        f'<Types xmlns="{OPEN_XML}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>"
    ).encode()
    files["_rels/.rels"] = listed([relationship("main", "officeDocument", "word/document.xml")])
    files["word/_rels/document.xml.rels"] = listed(relationships)
    return files


def xml(root, content):
    return f"<{root} {DECLARATIONS}>{content}</{root}>".encode()


def relationship(name, kind, target, mode=""):
    return f'<Relationship Id="{name}" Type="{NAMESPACES["r"]}/{kind}" Target="{target}" {mode}/>'


def listed(relationships):
    namespace = f"{OPEN_XML}/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(relationships)}</Relationships>'.encode()


def packed(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def document_of(content):
    return read_both(File("a.docx", content), File("b.docx", content))[0]


def text_of(body, **parts):
    return document_of(packed(members(body, **parts))).text


def image(colour):
    picture = Image.new("RGB", (16, 16), colour)
    picture.paste("black", (0, 0, 4, 8))
    content = io.BytesIO()
    picture.save(content, "PNG")
    return "image", "image/png", content.getvalue()


def r(text, properties=""):
    """A run of text, or of any markup."""
    if not text.startswith("<"):
        text = f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{text}</w:r>"


def p(*runs, properties=""):
    content = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{content}</w:p>"


def item(text, depth=0, list_id=1):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return p(text, properties=numbering)


def level(depth, number_format, template, settings="", run=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{number_format}"/>'
        f'{settings}<w:lvlText w:val="{template}"/>{run and f"<w:rPr>{run}</w:rPr>"}</w:lvl>'
    )


def lists(*patterns):
    """The content of a numbering part with a list for each pattern, numbered from 1."""
    numbered = list(enumerate(patterns, 1))
    return "".join(
        f'<w:abstractNum w:abstractNumId="{n}">{levels}</w:abstractNum>' for n, levels in numbered
    ) + "".join(f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>' for n, _ in numbered)


def style(kind, name, run="", settings=""):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{settings}'
        f"{run and f'<w:rPr>{run}</w:rPr>'}</w:style>"
    )


def cell(content, properties=""):
    content = content if content.startswith("<") else p(content)
    return f"<w:tc>{properties and f'<w:tcPr>{properties}</w:tcPr>'}{content}</w:tc>"


def row(*cells, properties=""):
    content = "".join(text if text.startswith("<") else cell(text) for text in cells)
    return f"<w:tr>{properties and f'<w:trPr>{properties}</w:trPr>'}{content}</w:tr>"


def table(*rows, properties="", columns=3):
    grid = '<w:gridCol w:w="2400"/>' * columns
    return (
        f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        f"{''.join(rows)}</w:tbl>"
    )


def field(instruction, result=None, form=""):
    """The runs of a complex field. The instruction and the result may be runs themselves."""
    runs = r(f'<w:fldChar w:fldCharType="begin">{form}</w:fldChar>')
    runs += instruction if instruction.startswith("<") else code(instruction)
    if result is not None:
        runs += r('<w:fldChar w:fldCharType="separate"/>')
        runs += result if result.startswith("<") else r(result)
    return runs + r('<w:fldChar w:fldCharType="end"/>')


def code(instruction):
    return r(f'<w:instrText xml:space="preserve">{instruction}</w:instrText>')


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def drawing(uri, graphic, size=500_000, frame=""):
    return (
        f'<w:drawing><wp:inline><wp:extent cx="{size}" cy="{size}"/>'
        f'<wp:docPr id="1" name="Figure" {frame}/><a:graphic><a:graphicData uri="{uri}">{graphic}'
        "</a:graphicData></a:graphic></wp:inline></w:drawing>"
    )


def outline(preset="rect", turn="", x=0, size=500_000):
    return (
        f'<a:xfrm {turn}><a:off x="{x}" y="0"/><a:ext cx="{size}" cy="{size}"/></a:xfrm>'
        f'<a:prstGeom prst="{preset}"/>'
    )


def picture(source='r:embed="image1"', crop="", turn="", size=500_000, frame=""):
    graphic = (
        '<pic:pic><pic:nvPicPr><pic:cNvPr id="2" name="a.png"/><pic:cNvPicPr/></pic:nvPicPr>'
        f"<pic:blipFill><a:blip {source}/>{crop}<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
        f"<pic:spPr>{outline(turn=turn, size=size)}</pic:spPr></pic:pic>"
    )
    return r(drawing(NAMESPACES["pic"], graphic, size, frame))


def shape(preset, content="", **placing):
    box = content and f"<wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx>"
    return (
        f"<wps:wsp><wps:cNvSpPr/><wps:spPr>{outline(preset, **placing)}</wps:spPr>{box}"
        "<wps:bodyPr/></wps:wsp>"
    )


def text_box(content):
    """A text box as Word saves it, with a copy for older programs."""
    choice = drawing(NAMESPACES["wps"], shape("rect", content, size=900_000), size=900_000)
    return r(
        f'<mc:AlternateContent><mc:Choice Requires="wps">{choice}</mc:Choice><mc:Fallback><w:pict>'
        f'<v:rect style="width:70pt;height:70pt"><v:textbox><w:txbxContent>{content}'
        "</w:txbxContent></v:textbox></v:rect></w:pict></mc:Fallback></mc:AlternateContent>"
    )


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def chart_part(values=(40, 60), kind="pieChart"):
    def cached(kind, entries):
        points = "".join(
            f'<c:pt idx="{index}"><c:v>{entry}</c:v></c:pt>' for index, entry in enumerate(entries)
        )
        return (
            f'<c:{kind}Ref><c:f>Sheet1!{kind}</c:f><c:{kind}Cache><c:ptCount val="2"/>{points}'
            f"</c:{kind}Cache></c:{kind}Ref>"
        )

    return (
        "<c:chart><c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:t>Profit</a:t></a:r></a:p>"
        f'</c:rich></c:tx></c:title><c:plotArea><c:{kind}><c:ser><c:idx val="0"/>'
        '<c:dLbls><c:showVal val="1"/><c:showCatName val="1"/></c:dLbls>'
        f"<c:cat>{cached('str', ('North', 'South'))}</c:cat><c:val>{cached('num', values)}</c:val>"
        f"</c:ser></c:{kind}></c:plotArea></c:chart>"
    )


CHART = r(drawing(NAMESPACES["c"], '<c:chart r:id="chart1"/>', size=1_800_000))


def section(*references, settings=""):
    """`references` are pairs of a kind of page and a part, such as ("first", "header2")."""
    named = "".join(
        f'<w:{part[:6]}Reference w:type="{page}" r:id="{part}"/>' for page, part in references
    )
    return f"<w:sectPr>{named}{settings}</w:sectPr>"


def rich_members():
    """A document with one of nearly everything."""
    check_box = '<w:checkBox><w:default w:val="0"/><w:checked w:val="1"/></w:checkBox>'
    choices = '<w:result w:val="1"/><w:listEntry w:val="weekly"/><w:listEntry w:val="monthly"/>'
    ticked = (
        '<w14:checkbox><w14:checked w14:val="1"/><w14:checkedState w14:val="2612"/>'
        '<w14:uncheckedState w14:val="2610"/></w14:checkbox>'
    )
    towns = (
        '<w:dropDownList><w:listItem w:displayText="Leeds" w:value="L"/>'
        '<w:listItem w:displayText="York" w:value="Y"/></w:dropDownList>'
    )
    date = '<w:date w:fullDate="2030-05-01T00:00:00Z"><w:dateFormat w:val="d MMMM yyyy"/></w:date>'
    fraction = f"<m:f><m:num>{maths('P')}</m:num><m:den>{maths('n')}</m:den></m:f>"
    word_art = (
        '<w:pict><v:shapetype id="_x0000_t136" coordsize="21600,21600" o:spt="136"/>'
        '<v:shape id="Art" type="#_x0000_t136" style="width:90pt;height:20pt">'
        '<v:textpath string="DRAFT"/></v:shape></w:pict>'
    )
    body = [
        p("Catering", properties='<w:pStyle w:val="Clause"/>'),
        item("Lunch is served daily.", 1),
        item("Soup comes first.", 2),
        p("Payment", properties='<w:pStyle w:val="Clause"/>'),
        item("Bread is free.", 2),
        item("Napkins", 0, 2),
        p(
            "The deposit is ",
            r("never ", "<w:vanish/>"),
            r("refundable ", '<w:vanish w:val="0"/><w:strike w:val="0"/><w:sz w:val="22"/>'),
            r("wholly ", '<w:rStyle w:val="Void"/>'),
            r("secretly ", '<w:color w:val="FFFFFF"/>'),
            r("promptly", '<w:b/><w:caps w:val="0"/><w:color w:val="C00000"/>'),
            r('<w:footnoteReference w:id="2"/>'),
            r('<w:commentReference w:id="0"/>'),
        ),
        p("Corkage applies.", properties='<w:pStyle w:val="Dropped"/><w:jc w:val="center"/>'),
        p(
            '<w:bookmarkStart w:id="1" w:name="limit"/>',
            r('<w:sym w:font="Symbol" w:char="F0A3"/>'),
            " 10",
            r("3", '<w:vertAlign w:val="superscript"/>'),
            r(" m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'),
            '<w:bookmarkEnd w:id="1"/>',
            f"<w:ins {TRACK}>{r(' germs')}</w:ins>",
            f"<w:del {TRACK}>{r('<w:delText>microbes</w:delText>')}</w:del>",
            f"<m:oMath>{fraction}</m:oMath>",
        ),
        p(
            field("FORMCHECKBOX", form=f"<w:ffData>{check_box}</w:ffData>"),
            field("FORMDROPDOWN", form=f"<w:ffData><w:ddList>{choices}</w:ddList></w:ffData>"),
            control(ticked, r("☒")),
            control(towns, r("Leeds")),
        ),
        p(
            f'<w:hyperlink r:id="site">{r("menu")}</w:hyperlink>',
            " and ",
            field('HYPERLINK "https://example.org/wine"', "cellar"),
            f'<w:smartTag w:element="place">{r(" nearby")}</w:smartTag>',
        ),
        table(
            row("Dish", "Price", "Size"),
            row(cell("Fish", '<w:vMerge w:val="restart"/>'), "nine", "big"),
            row(cell(p(), "<w:vMerge/>"), cell("market", '<w:gridSpan w:val="2"/>')),
            properties='<w:tblStyle w:val="Menu"/><w:tblLook w:val="0020" w:firstRow="1"/>',
        ),
        p(picture(crop='<a:srcRect l="25000"/>', turn='flipH="1"'), text_box(p("Boxed")), CHART),
        p("Signed.", r('<w:endnoteReference w:id="2"/>'), properties='<w:ind w:left="720"/>'),
        p(
            r("Urgent ", '<w:color w:val="FFFFFF"/>'),
            '<w:fldSimple w:instr="SYMBOL 179 \\f Symbol"/>',
            control(date, r("1 May 2030")),
            properties='<w:shd w:val="clear" w:fill="000080"/>',
        ),
        p(r('<w:br w:type="page"/>'), "Annex"),
        section(
            ("default", "header1"),
            ("first", "header2"),
            ("even", "header3"),
            ("default", "footer1"),
            settings='<w:pgSz w:w="11906" w:h="16838"/><w:titlePg/>',
        ),
    ]
    first_row = (
        '<w:tblStylePr w:type="firstRow"><w:rPr><w:color w:val="FFFFFF"/></w:rPr>'
        '<w:tcPr><w:shd w:val="clear" w:fill="000080"/></w:tcPr></w:tblStylePr>'
    )
    styles = [
        style("paragraph", "Clause", "", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'),
        style("paragraph", "Struck", "<w:dstrike/>"),
        style("paragraph", "Dropped", "", '<w:basedOn w:val="Struck"/>'),
        style("character", "Void", '<w:strike w:val="1"/>'),
        style("table", "Menu", "", first_row),
    ]
    return members(
        "".join(body),
        links={"site": "https://example.org/menu"},
        styles="".join(styles),
        numbering=lists(
            level(0, "upperRoman", "Article %1", '<w:pStyle w:val="Clause"/>')
            + level(1, "decimal", "%1.%2")
            + level(2, "lowerLetter", "(%3)"),
            level(0, "bullet", "•"),
        ),
        settings='<w:evenAndOddHeaders w:val="0"/>',
        footnotes=f'<w:footnote w:id="2">{p(r("<w:footnoteRef/>"), "Taxes extra.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{p(r("<w:endnoteRef/>"), "By both.")}</w:endnote>',
        comments=f'<w:comment w:id="0" w:author="A">{p("Too high?")}</w:comment>',
        header1=p("Confidential", r(word_art)),
        header2=p("Cover"),
        header3=p("Verso"),
        footer1=p("Page ", field("PAGE", "2")),
        image1=image("red"),
        chart1=chart_part(),
    )
