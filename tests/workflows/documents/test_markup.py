import pytest

from semsim.workflows.documents.inline import readable
from semsim.workflows.documents.reading import File, read_both


def read(text, name="a.html"):
    file = File(name, text.encode())
    return read_both(file, file)[0]


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<input type=checkbox checked> Yes <input type=radio> No", "☒ Yes ☐ No"),
        ("Fee <input value=40><input type=hidden value=x><button>Pay</button>", "Fee 40 Pay"),
        ("<select><option>One<option selected>Two</select>", "Two [object]"),
        ("Note:<textarea>None</textarea>", "Note: None"),
        ("Pay <del>now</del> <s>or</s> later", "Pay [struck out: now or] later"),
        ("Do <span hidden>not</span> pay", "Do [hidden: not] pay"),
        ("Do <b style='DISPLAY : None'>not</b> pay", "Do [hidden: not] pay"),
        ("Do <font color=#fff>not</font> pay", "Do [hidden: not] pay"),
        ("<p style='color:#fff;background:navy'>Pay", "Pay"),
        ("<style>p>.x{font-size:0}</style><p>Do <i class=x>not</i> pay", "Do [hidden: not] pay"),
        ("<style>#a{display:block}p{display:none}</style><p id=a>Pay", "Pay"),
        ("<style>p{text-decoration:red line-through}</style><p>Pay", "[struck out: Pay]"),
        ("<style>p::before{content:'Never '}</style><p>pay", "Never pay"),
        ("<style>@media print{p{display:none}}</style><p>Pay", "Pay\n[object]"),
        ("<style>@media print{p{color:red;margin:0}}</style><p>Pay", "Pay"),
        ("10<sup>6</sup> t of CO<sub>2</sub>", "10⁶ t of CO₂"),
        ("<ol reversed type=I><li>Go<li>Stop</ol>", "II. Go\nI. Stop"),
        ("<ol start=3 style='list-style:lower-alpha'><li><p>Go</ol>", "c. Go"),
        ("<details><summary>Fees</summary>None.</details>", "Fees\nNone."),
        ("<title>Draft</title><p>Pay", "Pay\nDraft"),
        ("<p>See<img src=a.png><x-map at=4></x-map><o:p></o:p>", "See [picture] [object]"),
        (
            "<table><tr><td colspan=2>A<td rowspan=2>B<tr><td>1<td>2</table>",
            "A | (merged) | B\n1 | 2 | (merged)",
        ),
        (
            "<table><tr><td>A<td>B<td rowspan=2>C<tr><td>1</table>",
            "A | B | C\n1 | (empty) | (merged)",
        ),
        (
            "<table><tr><td>Job<td>May<td>June<tr><td>Dig<td bgcolor=red><td></table>",
            "Job | May | June\nDig | (shaded:#FF0000) | (empty)",
        ),
        (
            "<style>th{background:#eee}</style><table><tr><th><th>May<tr><td>Dig<td>1</table>",
            "(empty) | May\nDig | 1",
        ),
        ("<div class=clearfix></div><span class=anchor id=a></span>Pay<br class=x>", "Pay"),
        ("<style>.c3{color:#000}</style><p><span class=c3></span><p>Pay", "Pay"),
        ("<style>.icon::before{content:'✓'}</style><i class=icon></i> Pay", "✓ Pay"),
    ],
)
def test_a_page_is_read_as_it_is_shown(page, shown):
    assert readable(read(page).text) == shown


@pytest.mark.parametrize(
    "page",
    [
        "<img src=plan{}.png>",
        "<img src=plan.png alt='Plan {}'>",
        "<img src='data:image/png;base64," + "A" * 900 + "{}'>",
        "<svg><rect width={}0 height=9 /></svg>",
        "<math><mi>x</mi><mspace width={}em></math>",
        "<iframe src=terms{}.html></iframe>",
        "<video><source src=film{}.mp4></video>",
        "Parking <i class='bi bi-{}-circle'></i>",
        "Parking <span class=light{}></span>",
        "Parking <div class='icon icon-star{}'></div>",
        "Parking <span style='display:inline-block;width:9px;background:#{}f0000'></span>",
        "<progress value={} max=9></progress>",
        "<p style='background:url(seal{}.png)'>Seal",
        "<select><option>One<option>Two{}</select>",
    ],
)
def test_an_object_that_differs_is_another_word(page):
    assert read(page.format(1)).text != read(page.format(2)).text


def test_a_pictures_size_is_layout():
    assert read("<img src=a.png width=9 class=x>").text == read("<img src=a.png>").text


def test_an_icons_size_is_layout():
    assert read("<i class='fa fa-ban fa-2x me-1'></i>").text == read("<i class='fa-ban fa'>").text


@pytest.mark.parametrize(
    ("name", "text", "depths"),
    [
        ("a.md", "She wrote:\n\n> No.\n>\n> > Why?\n\nYes.", [0, 1, 2, 0]),
        ("a.md", "1. Pay.\n\n   In cash.\n\nAt once.", [1, 1, 0]),
        ("a.html", "<p>She wrote:<blockquote>No.</blockquote>Yes.", [0, 1, 0]),
        ("a.html", "<blockquote><p>She wrote:<blockquote>No.</blockquote></blockquote>", [0, 1]),
    ],
)
def test_a_paragraph_is_as_deep_as_its_quotations_and_items(name, text, depths):
    assert [each.depth for each in read(text, name).paragraphs] == depths


def test_markdowns_tasks_struck_words_and_footnotes():
    document = read("- [x] Water[^w]\n- [ ] ~~Gas~~\n\n[^w]: Cold\n\nEnd.", "a.md")
    assert readable(document.text) == "• ☒ Water [1]\n• ☐ [struck out: Gas]\nEnd.\n[1] Cold"
    assert document.paragraphs[-1].part == "footnote"


def test_a_line_of_code_keeps_its_indentation():
    paragraphs = read("```\nif a:\n    b()\nc()\n```", "a.md").paragraphs
    assert [(each.text, each.depth) for each in paragraphs if each.is_code] == [
        ("if a:", 0),
        ("b()", 4),
        ("c()", 0),
    ]


def test_a_changed_script_gets_a_warning():
    old, new = (File("a.html", f"<p>Pay<script>show({fee})</script>") for fee in (1, 2))
    assert "scripts" in read_both(old, new)[2][0]
    assert read_both(old, old)[2] == []
