"""A sentence that stands under something else, and references that follow their clauses."""

import pytest

import semsim
from tests.samples import ROOT

CASES = ROOT / "tests" / "fixtures" / "documents"
ROOF, RENT = "Repair the roof when it leaks.", "Pay the rent on the first day."


def diff_of(name):
    (old,) = CASES.glob(f"{name}.old.*")
    return semsim.diff(old, old.with_name(old.name.replace(".old.", ".new.")))


def classes(diff):
    return [change["class"] for change in diff.changes if change["class"] != "form"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("moved-section", "not under “Included in the Charges”"),
        ("other-party", "under “The Tenant's duties”"),
        ("headings-swapped", "“Dogs” and 1 more sentence now stand under “Forbidden”"),
        ("answers-swapped", "under “Can I cancel?”"),
        ("heading", "under “Non-Binding Provisions”, not under “Fees”"),
        ("heading-removed", "under “Covered”, not under “Not covered”"),
    ],
)
def test_the_same_words_under_another_heading(name, told):
    diff = diff_of(name)
    assert set(classes(diff)) == {"meaning"} and told in str(diff)


@pytest.mark.parametrize(
    ("landlord", "tenant"),
    [
        ("The landlord's duties", "The tenant's duties"),
        ("Landlord:", "Tenant:"),
        ("What must the landlord do?", "What must the tenant do?"),
        ("1. Landlord's Duties. These apply.", "2. Tenant's Duties. These bind."),
    ],
)
def test_a_line_that_is_no_marked_heading_governs_too(landlord, tenant):
    keys, bins = "- Hand over two sets of keys.", "- Put out the bins on Monday."
    old = [landlord, f"- {ROOF}", keys, tenant, f"- {RENT}", bins]
    new = [landlord, keys, tenant, f"- {RENT}", bins, f"- {ROOF}"]
    assert classes(semsim.diff("\n\n".join(old), "\n\n".join(new))) == ["meaning"]


def test_a_section_that_moves_with_its_heading_has_only_moved():
    first, second = f"# Landlord\n\n{ROOF}", f"# Tenant\n\n{RENT}\n\nKeep the garden tidy."
    assert classes(semsim.diff(f"{first}\n\n{second}", f"{second}\n\n{first}")) == ["moved"]


def test_a_heading_that_falls_under_another_is_listed_though_no_word_changed():
    policy = "# Covered\n\nFire damage.\n\n# Not covered\n\nWar damage.\n\n{} Floods\n\nAny flood."
    diff = semsim.diff(policy.format("#"), policy.format("##"))
    assert classes(diff) == ["meaning"] and "now stand under “Not covered”" in str(diff)


def test_a_reworded_heading_is_one_change():
    text = "# {}\n\nThe tenant pays by transfer.\n\nCash is not taken."
    assert classes(semsim.diff(text.format("How to pay"), text.format("How you pay"))) == [
        "wording"
    ]


def contract(reference, has_more):
    clauses = ["Keys are handed over."] * has_more + [ROOF, RENT, f"It follows {reference}."]
    annexes = ["Plans"] * has_more + ["Fees"]
    lines = [f"{number}. {clause}" for number, clause in enumerate(clauses, 1)]
    lines += [f"Annex {number}: {title}" for number, title in enumerate(annexes, 1)]
    return "\n\n".join(lines)


@pytest.mark.parametrize(
    "reference",
    [
        "Schedule 1",
        "Article 2 GDPR",
        "GDPR Article 2",
        "section 2 of the Housing Act",
        "section 1 Equality Act 2010",
        "17 U.S.C. § 2",
    ],
)
def test_what_names_no_clause_is_not_left_behind_and_may_not_follow(reference):
    old = contract(reference, has_more=False)
    assert not semsim.diff(old, contract(reference, has_more=True)).warnings
    shifted = reference.replace(" 2", " 3", 1).replace(" 1", " 2", 1)
    changes = semsim.diff(old, contract(shifted, has_more=True)).changes
    assert [change["class"] for change in changes if "It follows" in change["text"]] == ["meaning"]


def test_a_reference_to_an_annex_follows_that_annex():
    old = contract("Annex 1", has_more=False)
    followed = semsim.diff(old, contract("Annex 2", has_more=True))
    assert [change["class"] for change in followed.changes if "follows" in change["text"]] == [
        "form"
    ]
    assert "Annex 1" in semsim.diff(old, contract("Annex 1", has_more=True)).warnings[0]


def test_a_clause_is_cited_by_the_headings_above_it():
    text = "A. Rent\n\nB. Pets\n\n# A. Rent\n\n# B. Pets\n\n1. Dogs are kept:\n\n(a) for {} days."
    assert semsim.diff(text.format(3), text.format(9)).changes[0]["clause"] == "B.1(a)"


@pytest.mark.parametrize(
    ("lead_in", "expected"), [("Heirs take in this order:", "meaning"), ("Invite these:", "moved")]
)
def test_a_move_within_a_list_matters_if_the_list_is_a_ranking(lead_in, expected):
    old, new = ("- the children\n- the parents", "- the parents\n- the children")
    assert classes(semsim.diff(f"{lead_in}\n\n{old}", f"{lead_in}\n\n{new}")) == [expected]


def test_a_sentence_that_points_back_is_read_with_the_one_before():
    fee, fine, it = "Members pay a yearly fee.", "Latecomers pay a fine.", "It may be waived."
    diff = semsim.diff(f"{fee} {it} {fine}", f"{fee} {fine} {it}")
    assert classes(diff) == ["meaning"] and f"stands after “{fine}”" in str(diff)


def test_words_that_join_the_last_item_of_a_list():
    rule = "We pay for:\n\n(a) theft; and\n\n(b) fire,{}if the door was locked."
    diff = semsim.diff(rule.format("\n\n"), rule.format(" "))
    assert classes(diff) == ["meaning"] and "now part of this item" in str(diff)


def test_edited_sentences_keep_their_section_in_place():
    lift = "The lift is serviced in the spring."
    rest = (
        "# Owner\n\nThe owner insures the house for {0} euros.\n\n{1}\n\nThe owner pays {0} euros."
    )
    old = f"# Tenant\n\n{lift}\n\nThe tenant gives 3 days of notice.\n\n{rest.format(500, '')}"
    new = f"# Tenant\n\nThe tenant gives 9 days of notice.\n\n{rest.format(700, lift)}"
    moved = [
        change["text"] for change in semsim.diff(old, new).changes if "moved" in change["text"]
    ]
    assert len(moved) == 1 and lift in moved[0]


def test_a_value_in_another_column_is_named_in_both():
    table = "# Tasks\n\nTask|Owner|Tenant\n-|-|-\nRoof|{}|{}"
    (change,) = semsim.diff(table.format("X", ""), table.format("", "X")).changes
    assert change["class"] == "meaning" and change["edits"] == [
        {"old": "X", "new": "", "remark": "row “Roof”, column “Owner”"},
        {"old": "", "new": "X", "remark": "row “Roof”, column “Tenant”"},
    ]
