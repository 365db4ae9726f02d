"""What the reader of Word files makes of each kind of markup."""

import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.word import opened, read_word
from tests.samples import ROOT
from tests.workflows.documents.word_files import (
    CHART,
    NAMESPACES,
    TRACK,
    WORD_TYPE,
    cell,
    chart_part,
    code,
    control,
    document_of,
    drawing,
    field,
    image,
    item,
    level,
    lists,
    maths,
    members,
    p,
    packed,
    picture,
    r,
    rich_members,
    row,
    section,
    shape,
    style,
    table,
    text_box,
    text_of,
)

FIXTURES = ROOT / "tests" / "fixtures" / "documents"
DELETED_MARK = f"<w:rPr><w:del {TRACK}/></w:rPr>"
WHITE = '<w:color w:val="FFFFFF"/>'
NAVY = '<w:shd w:val="clear" w:fill="000080"/>'
STYLES = "".join(
    [
        style("paragraph", "Struck", "<w:strike/>"),
        style("paragraph", "Heir", settings='<w:basedOn w:val="Struck"/>'),
        style("paragraph", "Circle", settings='<w:basedOn w:val="Circle"/>'),
        style("character", "Void", "<w:strike/>"),
        style("character", "Power", '<w:vertAlign w:val="superscript"/>'),
        style("table", "Secret", "<w:vanish/>"),
        style(
            "table",
            "Ended",
            settings='<w:tblStylePr w:type="lastRow"><w:rPr><w:dstrike/></w:rPr></w:tblStylePr>',
        ),
    ]
)
PARTS = {
    "styles": STYLES,
    "image1": image("red"),
    "image2": image("blue"),
    "image3": image("red"),
    "links": {"site": "https://a.org/x", "other": "https://a.org/y"},
}


def styled(name):
    return f'<w:pStyle w:val="{name}"/>'


def deleted(text):
    return f"<w:del {TRACK}>{r(f'<w:delText>{text}</w:delText>')}</w:del>"


def form(content):
    kind = "FORMCHECKBOX" if "checkBox" in content else "FORMDROPDOWN"
    return field(kind, form=f"<w:ffData>{content}</w:ffData>")


def box(state, glyph):
    return control(f'<w14:checkbox><w14:checked w14:val="{state}"/></w14:checkbox>', glyph)


def fixture(name):
    return document_of((FIXTURES / name).read_bytes())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        # Hidden and struck text
        (p(r("un", "<w:vanish/>"), "fit"), "[hidden: un]fit"),
        (p(r("a", '<w:vanish w:val="false"/>')), "a"),
        (p("1", r(" ", "<w:vanish/>"), "2", r(" ", WHITE), "3"), "12 3"),
        (p(r("a b", "<w:dstrike/>")), "[struck out: a b]"),
        (p("a", properties=styled("Heir")), "[struck out: a]"),
        (p("a", properties=styled("Circle")), "a"),
        (p(r("a", '<w:strike w:val="0"/>'), properties=styled("Heir")), "a"),
        (p(r("a", '<w:rStyle w:val="Void"/>'), properties=styled("Heir")), "a"),
        (p("a", properties="<w:rPr><w:strike/></w:rPr>"), "a"),
        (table(row("a"), properties='<w:tblStyle w:val="Secret"/>'), "[hidden: a]"),
        (
            table(
                row("a"),
                row("b"),
                properties='<w:tblStyle w:val="Ended"/><w:tblLook w:val="0040"/>',
            ),
            "a\n[struck out: b]",
        ),
        (table(row("a"), row("b"), properties='<w:tblStyle w:val="Ended"/>'), "a\nb"),
        (table(row("a", properties="<w:hidden/>")), "[hidden: a]"),
        (p(r("a", WHITE)), "[hidden: a]"),
        (p(r("a", WHITE), properties=NAVY), "a"),
        (table(row(cell(p(r("a", WHITE)), NAVY))), "a"),
        (p(text_box(p(r("a", WHITE)))), "a"),
        (p(r("a", '<w:highlight w:val="black"/>')), "[hidden: a]"),
        (p(r("a", '<w:sz w:val="2"/>'), r(" b", '<w:sz w:val="12"/>')), "[hidden: a] b"),
        (p(r("a", "<w14:textFill><w14:noFill/></w14:textFill>")), "[hidden: a]"),
        # Letters
        (p("T", properties='<w:framePr w:dropCap="drop"/>') + p("he fee"), "The fee"),
        (p(r("mW", "<w:caps/>")), "MW"),
        (p("10", r("-3", '<w:rStyle w:val="Power"/>')), "10⁻³"),
        (p("CO", r("2", '<w:position w:val="-6"/>'), r(" 4", '<w:position w:val="1"/>')), "CO₂ 4"),
        (p(r('<w:sym w:font="Wingdings" w:char="F0FC"/>')), "✓"),
        (p("5 ", r("m\uf0b3", '<w:rFonts w:ascii="Symbol"/>')), "5 μ≥"),
        (p(r("<w:t>the </w:t>"), "rapist"), "therapist"),
        (p(r('<w16se:symEx w16se:font="Emoji" w16se:char="1F600"/>')), "😀"),
        (
            p(r(f"<w:ruby><w:rt>{r('かん')}</w:rt><w:rubyBase>{r('漢')}</w:rubyBase></w:ruby>")),
            "漢(かん)",
        ),
        (p(f'<w:dir w:val="rtl"><w:customXml>{r("a")}</w:customXml></w:dir>'), "a"),
        # Fields and controls
        (p(form('<w:checkBox><w:default w:val="1"/></w:checkBox>')), "☒"),
        (p(form('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')), "☐"),
        (p(form('<w:ddList><w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList>')), "a"),
        (p(box(1, r("☒")), "a"), "☒ a"),
        (p(box(1, r("☐"))), "☒ ☐"),
        (table(row(box(0, cell("☐")), "a")), "☐ | a"),
        (box(1, p("☒")), "☒"),
        (p(box(1, "")), "[hidden: ☒]"),
        (p(control("<w:showingPlcHdr/><w:date/>", r("Pick a date"))), "Pick a date"),
        (p(field(" PAGE \\* roman", "iv"), "/", field("numpages")), "[page number]/[page number]"),
        (p(field(code("= ") + field("NUMPAGES", "9") + code(" - 1"), "8")), "[page number]"),
        (p(field("PAGEREF a \\p", "on page 12")), "on page [page number]"),
        (p(field("REF _Ref1 \\r \\h", "7.2")), "7.2"),
        (p(field(code("IF ") + field("REF a", "1") + code(' = 1 "yes" "no"'), "yes")), "yes"),
        (p("a", field('XE "fee"')), "a"),
        (p(field('SYMBOL 179 \\f "Symbol" \\s 10')), "≥"),
        (p(field("MACROBUTTON NoMacro Your name")), "Your name"),
        (p(r('<w:fldChar w:fldCharType="begin"/>'), "a") + p("b"), "a\nb"),
        # Tables
        (
            table(row("a", "b", "c"), row(cell("d", '<w:gridSpan w:val="2"/>'), "e")),
            "a | b | c\nd | (merged) | e",
        ),
        (
            table(row("a", "b"), row("c", properties='<w:gridBefore w:val="1"/>')),
            "a | b\n(empty) | c",
        ),
        (
            table(row("a", "b"), row(cell("c", "<w:vMerge/>"), "d")),
            "a | b\n(merged) [hidden: c] | d",
        ),
        (table(row(cell(table(row("a", "b"), row("c", "d")) + p()))), "a | b | c | d"),
        # Tracked changes
        (table(row("a", cell("b", f"<w:cellDel {TRACK}/>"), "c")), "a | c"),
        (table(row("a"), row("b", properties=f"<w:del {TRACK}/>")), "a"),
        (p("a", properties=DELETED_MARK) + control("", p("b")), "ab"),
        (table(row(cell(p("a", properties=DELETED_MARK)), "b")), "a | b"),
        (p("a", properties=DELETED_MARK) + table(row("b")) + p("c"), "a\nb\nc"),
        (
            p("a", properties=DELETED_MARK)
            + table(row("b", properties=f"<w:del {TRACK}/>"))
            + p("c"),
            "ac",
        ),
        (
            p(
                f"<w:moveFrom {TRACK}>{r('a')}</w:moveFrom>",
                "b",
                f"<w:moveTo {TRACK}>{r('a')}</w:moveTo>",
            ),
            "ba",
        ),
        (p(r("a", f"<w:rPrChange {TRACK}><w:rPr><w:strike/></w:rPr></w:rPrChange>")), "a"),
        # Objects
        (p("a", text_box(p("b"))), "a\nb"),
        (text_box(p("a")), "a"),
        (p("a", picture(frame='hidden="1"')), "a [hidden: [picture]]"),
        (p("a", picture('r:embed="missing"')), "a [picture]"),
        (p("a", "<x:thing/>") + "<x:block/>", "a [object]\n[object]"),
        (
            p(
                f'<mc:AlternateContent><mc:Choice Requires="x">{r("a")}</mc:Choice>'
                f"<mc:Fallback>{r('b')}</mc:Fallback></mc:AlternateContent>"
            ),
            "b",
        ),
        (
            p(f"<m:oMath><m:rad><m:deg/><m:e>{maths('x')}</m:e></m:rad></m:oMath>"),
            "√(x) [equation]",
        ),
    ],
)
def test_what_is_shown(body, expected):
    assert inline.readable(text_of(body, **PARTS)) == expected


@pytest.mark.parametrize(
    "link",
    [
        f'<w:hyperlink r:id="site" w:anchor="top">{r("the ")}{r("terms ")}</w:hyperlink>',
        "".join(
            f'<w:hyperlink r:id="site" w:anchor="top">{r(text)}</w:hyperlink>'
            for text in ("the te", "rms ")
        ),
        field('HYPERLINK "https://a.org/x#top"', "the terms "),
        field(
            code(" hyper") + code('link \\o "A tip" https://a.org/x \\l "top" \\h'), "the terms "
        ),
        f'<w:fldSimple w:instr="HYPERLINK “https://a.org/x#top”">{r("the terms ")}</w:fldSimple>',
    ],
)
def test_a_link_in_each_spelling(link):
    assert text_of(p(link, "apply"), **PARTS) == "the terms [https://a.org/x#top] apply"


def group(*shapes):
    return r(drawing(NAMESPACES["wpg"], f"<wpg:wgp><wpg:grpSpPr/>{''.join(shapes)}</wpg:wgp>"))


def test_objects_that_show_different_things_differ():
    def power(base):
        return f"<m:sSup><m:e>{maths(base)}</m:e><m:sup>{maths('2')}</m:sup></m:sSup>"

    def embedded(part):
        return r(f'<w:object><o:OLEObject r:id="{part}"/></w:object>')

    objects = [
        picture(),
        picture('r:embed="image2"'),
        picture('r:link="site"'),
        picture('r:link="other"'),
        picture(crop='<a:srcRect t="30000"/>'),
        picture(turn='flipH="1"'),
        picture(turn='rot="5400000"'),
        picture(size=10),
        r(drawing(NAMESPACES["wps"], shape("leftArrow"))),
        r(drawing(NAMESPACES["wps"], shape("rightArrow"))),
        group(shape("rect", p("a")), shape("rect", p("b"), x=900_000)),
        group(shape("rect", p("a"), x=900_000), shape("rect", p("b"))),
        embedded("image1"),
        embedded("image2"),
        f"<m:oMath>{power('ab')}</m:oMath>",
        f"<m:oMath>{maths('a')}{power('b')}</m:oMath>",
        r('<w:sym w:font="Webdings" w:char="F021"/>'),
        r('<w:sym w:font="Webdings" w:char="F022"/>'),
        r('<w:sym w:font="Wingdings 3" w:char="F022"/>'),
        field("EQ \\f(1,2)"),
        field("EQ \\f(1,3)"),
        '<x:thing a="1"/>',
        '<x:thing a="2"/>',
        "<x:thing>a</x:thing>",
        '<x:thing r:id="image1"/>',
        '<x:thing r:id="image2"/>',
        r("12"),
        f'<w:bdo w:val="rtl">{r("12")}</w:bdo>',
    ]
    assert len({text_of(p(found), **PARTS) for found in objects}) == len(objects)


def test_a_pictures_size_name_and_markup_are_no_edit():
    in_vml = r('<w:pict><v:shape id="s"><v:imagedata r:id="image1"/></v:shape></w:pict>')
    pictures = [picture(), picture('r:embed="image3"', size=900_000, frame='descr="x"'), in_vml]
    assert len({text_of(p(found), **PARTS) for found in pictures}) == 1


def test_a_charts_values_are_words_and_its_kind_is_in_its_fingerprint():
    pie = text_of(p(CHART), chart1=chart_part())
    assert inline.readable(pie) == "[chart] Profit; North 40, South 60"
    assert text_of(p(CHART), chart1=chart_part(kind="barChart")) != pie


def test_embedded_documents():
    def with_chunk(content_type, content):
        return text_of('<w:altChunk r:id="chunk"/>', chunk=("aFChunk", content_type, content))

    inner = packed(members(p("The fee is 5.")))
    assert with_chunk(f"{WORD_TYPE}.document", inner) == "The fee is 5."
    assert with_chunk("text/plain", b"The fee is 5.") == "The fee is 5."
    assert with_chunk("application/rtf", rb"{\rtf1 5}") != with_chunk(
        "application/rtf", b"{\\rtf1}"
    )


def test_a_control_that_is_bound_to_a_property_shows_it():
    document = opened((FIXTURES / "heading.old.docx").read_bytes())
    document.core_properties.title = "Lease"
    document.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    binding = (
        "<w:dataBinding w:prefixMappings=\"xmlns:a='http://purl.org/dc/elements/1.1/' xmlns:b="
        "'http://schemas.openxmlformats.org/package/2006/metadata/core-properties'\" "
        'w:xpath="/b:coreProperties[1]/a:title[1]" '
        'w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/><w:text/>'
    )
    body = p(control(binding, r("Lease"))) + p(control(binding, r("Sale")))
    files["word/document.xml"] = members(body)["word/document.xml"]
    assert document_of(packed(files)).text == "Lease\nSale (Lease)"


def markers(body, numbering, **parts):
    document = document_of(packed(members(body, numbering=numbering, **parts)))
    return [paragraph.marker for paragraph in document.paragraphs]


def test_legal_numbers_and_levels_that_run_on():
    assert fixture("numbering-legal.docx").paragraphs[1].marker == "Section 1.01"
    assert [paragraph.marker for paragraph in fixture("numbering-restart.docx").paragraphs] == [
        "Part I", "1.", "2.", "Part II", "3.",
    ]  # fmt: skip
    levels = (
        level(0, "decimal", "%1.")
        + level(1, "upperLetter", "%2.")
        + level(2, "lowerRoman", "(%3)", '<w:lvlRestart w:val="1"/>')
    )
    body = "".join(item("a", depth) for depth in (0, 1, 2, 1, 2, 0, 2))
    assert markers(body, lists(levels)) == ["1.", "A.", "(i)", "B.", "(ii)", "2.", "(i)"]


def test_overrides_and_list_styles():
    def overriding(list_id, override):
        return (
            f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="1"/>'
            f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride></w:num>'
        )

    numbering = lists(level(0, "decimal", "%1."), '<w:numStyleLink w:val="List"/>')
    numbering += overriding(3, '<w:startOverride w:val="7"/>')
    numbering += overriding(4, level(0, "lowerLetter", "%1)"))
    of_style = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    body = "".join(item("a", 0, list_id) for list_id in (1, 2, 3, 3, 4, 0))
    assert markers(body, numbering, styles=style("numbering", "List", settings=of_style)) == [
        "1.", "2.", "7.", "8.", "i)", "",
    ]  # fmt: skip


def test_each_format_and_bullet_is_distinct():
    formats = ("decimal", "decimalZero", "ordinal", "cardinalText", "chineseCounting")
    patterns = [level(0, name, "%1") for name in formats]
    patterns += [level(0, "bullet", bullet) for bullet in "•➢☐☒"]
    patterns += [level(0, "bullet", "•", f'<w:lvlPicBulletId w:val="{n}"/>') for n in (1, 2)]
    pictures = "".join(
        f'<w:numPicBullet w:numPicBulletId="{n}"><w:pict><v:shape><v:imagedata src="{n}.png"/>'
        "</v:shape></w:pict></w:numPicBullet>"
        for n in (1, 2)
    )
    texts = {text_of(item("a"), numbering=pictures + lists(pattern)) for pattern in patterns}
    assert len(texts) == len(patterns)


def test_a_deleted_clause_has_no_number_and_a_hidden_one_counts():
    def numbered(text, mark):
        return item(text).replace("</w:pPr>", f"{mark}</w:pPr>")

    body = numbered(deleted("a"), DELETED_MARK) + item("b")
    body += numbered("", "<w:rPr><w:vanish/></w:rPr>") + numbered("c", DELETED_MARK)
    assert markers(body, lists(level(0, "decimal", "%1."))) == ["1.", "3."]


def test_the_parts_of_a_document_and_their_sources():
    body, margins, warnings = read_word("a.docx", packed(rich_members()))
    paragraphs = [paragraph for paragraph in body + margins if paragraph.text]
    assert [(found.part, found.line.strip()) for found in paragraphs[-6:]] == [
        ("footnote", "[1] Taxes extra."),
        ("endnote", "[2] By both."),
        ("header", "(first page) Cover"),
        ("header", "(later pages) Confidential DRAFT"),
        ("footer", "(later pages) Page ⟦page⟧"),
        ("comment", "Too high?"),
    ]
    assert [(found.row, found.cells) for found in body if found.cells] == [
        (1, ("Dish", "Price", "Size")), (2, ("Fish", "nine", "big")), (3, ("", "market", "")),
    ]  # fmt: skip
    for paragraph in paragraphs:
        (element,) = paragraph.source
        assert element.tag.endswith("}tr" if paragraph.cells else "}p")
    assert warnings == ["a.docx has tracked changes, which are taken as accepted."]


def test_which_header_is_shown_where():
    def headers(*sections, settings=""):
        body = "".join(p("a", properties=found) for found in sections[:-1]) + p("a") + sections[-1]
        text = text_of(body, header1=p("One"), header2=p("Two"), settings=settings)
        return [line for line in text.split("\n") if line != "a"]

    one, two = section(("default", "header1")), section(("default", "header2"))
    with_even = section(("default", "header1"), ("even", "header2"), ("first", "header2"))
    assert headers(with_even) == headers(one, section()) == ["One"]
    assert headers(with_even, settings="<w:evenAndOddHeaders/>") == [
        "(odd pages) One",
        "(even pages) Two",
    ]
    assert headers(one, section(), two) == ["(section 1, 2) One", "(section 3) Two"]


def test_a_table_of_contents_ends_where_its_entries_do():
    entry = p(
        r('<w:fldChar w:fldCharType="begin"/>') + code("TOC \\o \\h"),
        r('<w:fldChar w:fldCharType="separate"/>'),
        field(
            'HYPERLINK \\l "_Toc1"', r("Term 2030") + r("<w:tab/>") + field("PAGEREF _Toc1", "4")
        ),
    )
    document = document_of(packed(members(entry + p("The term is 12"))))
    assert [(found.part, found.text) for found in document.paragraphs] == [
        ("contents", "Term 2030"),
        ("body", "The term is 12"),
    ]
    assert fixture("toc-page-numbers.old.docx").text == fixture("toc-page-numbers.new.docx").text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("form-checkbox", "☐", "☒"),
        ("form-dropdown", "weekly", "yearly"),
        ("hidden-text", "is not", "is [hidden: not]"),
        ("other-strike-through", "food and wine", "[struck out: and wine]"),
        ("style-strike", "may claim", "[struck out: The Customer may claim"),
        ("superscript-number", "10³", "103"),
        ("equation-structure", "F=(P)/(n)", "F=P^(n)"),
        ("symbol-font", "≤", "≥"),
        ("smartart", "five days", "twenty days"),
        ("chart-text", "Profit", "Losses"),
        ("wordart-watermark", "DRAFT", "APPROVED"),
        ("embedded-chunk", "18 pounds", "26 pounds"),
        ("picture", "[picture]", "[picture]"),
        ("comment", "care.", "We do not accept"),
        ("strict-ooxml", "14 days", "45 days"),
        ("dangling-relationship", "80 guests", "120 guests"),
    ],
)
def test_the_edit_in_each_pair_of_files(name, old, new):
    texts = [fixture(f"{name}.{age}.docx").text for age in ("old", "new")]
    assert texts[0] != texts[1]
    assert old in inline.readable(texts[0]) and new in inline.readable(texts[1])


@pytest.mark.parametrize("name", ["strict-ooxml", "dangling-relationship"])
def test_a_mended_file_can_be_saved(name):
    opened((FIXTURES / f"{name}.new.docx").read_bytes()).save(content := io.BytesIO())
    assert document_of(content.getvalue()).text == fixture(f"{name}.new.docx").text


NOISE = st.sampled_from(
    [
        "",
        '<w:proofErr w:type="spellStart"/>',
        '<w:bookmarkStart w:id="7" w:name="_GoBack"/><w:bookmarkEnd w:id="7"/>',
        r("<w:lastRenderedPageBreak/>"),
        r("", '<w:lang w:val="de-DE"/><w14:ligatures w14:val="standard"/>'),
        "<!-- a comment -->",
    ]
)


@given(st.data())
@settings(max_examples=15)
def test_saving_again_is_no_edit(data):
    def split(run):
        cut = data.draw(st.integers(0, len(run["text"])))
        halves = (run["text"][:cut], run["text"][cut:])
        return data.draw(NOISE).join(r(half, run["properties"] or "") for half in halves)

    files = rich_members()
    resaved = {}
    for name, content in files.items():
        if name.endswith((".xml", ".rels")):
            text = re.sub(
                r"<w:r>(?:<w:rPr>(?P<properties>(?:<[^>]+/>)*)</w:rPr>)?"
                r'<w:t xml:space="preserve">(?P<text>[^<]*)</w:t></w:r>',
                split,
                content.decode(),
            )
            text = text.replace("<w:p>", '<w:p w:rsidR="00A1" w14:paraId="1A2B">')
            text = re.sub(r'"(image1|chart1|site)"', r'"rId\1"', text)
            text = re.sub(r'(Reference|note|comment) w:id="', r"\g<0>1", text)
            text = text.replace('id="1" name="Figure"', 'name="Picture 9" id="44"')
            text = re.sub(r"(?<=[</ ])([wac]):", r"n\1:", text)
            content = re.sub(r"xmlns:([wac])=", r"xmlns:n\1=", text).encode()
        resaved[name] = content
    assert document_of(packed(resaved)).text == document_of(packed(files)).text


def test_a_round_trip_through_libreoffice_is_no_edit(converted, tmp_path):
    names = ["comment", "picture", "form-checkbox", "form-dropdown", "symbol-font", "smartart"]
    names += ["hidden-text", "style-strike", "wordart-watermark", "toc-page-numbers"]
    paths = [tmp_path / f"{name}.dotx" for name in names]
    for name, path in zip(names, paths, strict=True):
        path.write_bytes((FIXTURES / f"{name}.new.docx").read_bytes())
    for name, again in zip(names, converted("docx", *paths), strict=True):
        assert document_of(again.read_bytes()).text == fixture(f"{name}.new.docx").text
