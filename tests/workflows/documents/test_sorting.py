import json

import pytest

import semsim
from semsim.workflows import batch
from tests.workflows.documents.test_exactness import SAMPLES

RENT, KEYS = "The tenant pays the rent on time.", "The keys are handed over at noon."
PETS, NOISE = "No pets may be kept in the flat.", "Music must end by ten at night."


def classes(old, new, **options):
    return [change["class"] for change in semsim.diff(old, new, **options).changes]


def test_the_sample(run):
    status, out, _ = run("diff", *SAMPLES, "--json", "--fail-on", "meaning")
    found = json.loads(out)
    told = [
        (change["class"], change["section"], found["texts"]["b"][slice(*change["b"])][:12])
        for change in found["changes"]
        if change["class"] != "form"
    ]
    assert status == 1 and not found["warnings"]
    assert told == [
        ("moved", "1. The Service", "Notices must"),
        ("meaning", "2. Fees", "14"),
        ("wording", "2. Fees", "If a payment"),
        ("meaning", "3. Publicity", "3. Publicity"),
        ("meaning", "5. Termination", "The Provider"),
        ("wording", "5. Termination", "Before"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Pay the fee, or leave.", "Pay the Fee; or leave!", "form"),
        ("The “fee” isn’t due.", 'The "fee" isn\'t due.', "form"),
        ("The fee is 1.5 euros.", "The fee is 15 euros.", "meaning"),
        ("The fee is $40.", "The fee is €40.", "meaning"),
        ("2.5 Million dollars are due.", "3.5 Million dollars are due.", "meaning"),
        ("Store it at -5 degrees.", "Store it at 5 degrees.", "meaning"),
        ("The rate is 5%.", "The rate is 5.", "meaning"),
        ("See [this](https://a.org/terms).", "See [this](https://b.org/terms).", "meaning"),
        ("See [this](https://a.org/terms).", "See [this](https://a.org/law/terms).", "wording"),
        ("# Fees\n\nA|B|C\n-|-|-\nRent|5|", "# Fees\n\nA|B|C\n-|-|-\nRent||5", "meaning"),
        ("# Form\n\nPay <Buyer> now.", "# Form\n\nPay <Seller> now.", "meaning"),
    ],
)
def test_what_is_only_form(old, new, expected):
    assert classes(old, new) == [expected]


def test_a_reference_is_form_only_if_it_follows_its_clause():
    def version(*clauses):
        return "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(clauses, 1))

    old = version(RENT, KEYS, "Clause 2 does not apply to guests.")
    for target, expected in (("3", "form"), ("1", "meaning")):
        new = version(PETS, RENT, KEYS, f"Clause {target} does not apply to guests.")
        assert classes(old, new) == ["meaning", "form", "form", "form", expected]
    stale = semsim.diff(old, version(PETS, RENT, KEYS, "Clause 2 does not apply to guests."))
    assert "did not follow their renumbered clauses: 2" in stale.warnings[0]


def test_a_move_under_another_lead_in_or_with_an_edit_changes_the_meaning():
    lists = "Guests may:\n\n- {}\n\nGuests must not:\n\n- {}"
    swim, fire, dogs = "swim in the lake", "light a camp fire", "bring dogs or horses"
    old, new = lists.format(f"{swim}\n- {fire}", dogs), lists.format(swim, f"{dogs}\n- {fire}")
    assert classes(old, new) == ["meaning"]
    deposit = "The deposit of {} euros is returned when the tenant leaves."
    old = "\n\n".join([deposit.format(500), RENT, KEYS, PETS])
    for amount, expected in ((500, "moved"), (50, "meaning")):
        assert classes(old, "\n\n".join([RENT, KEYS, PETS, deposit.format(amount)])) == [expected]


def test_equal_sentences_never_reach_the_network(monkeypatch):
    read, run = [], batch.run
    monkeypatch.setattr(
        batch, "run", lambda work, items, how: read.extend(items) or run(work, items, how)
    )
    semsim.diff(
        f"1. {RENT} {KEYS}\n\n{NOISE}", f"2. {RENT}\n\n{KEYS} {NOISE.replace('ten', 'six')}"
    )
    assert [item.a for item in read] == [NOISE]


def test_the_language_is_found():
    rest = " Die Miete ist am dritten Werktag eines jeden Monats fällig."
    diff = semsim.diff(f"Hunde sind erlaubt.{rest}", f"Hunde sind nicht erlaubt.{rest}")
    assert "language:de" in diff.signature and diff.changes[0]["kind"] == "negation"
    rest = " Kodi ya nyumba hulipwa siku ya tatu ya kazi ya kila mwezi."
    diff = semsim.diff(f"Mbwa wanaruhusiwa.{rest}", f"Mbwa wanakubaliwa.{rest}")
    assert diff.changes[0]["class"] == "meaning" and "no language" in diff.warnings[0]


def test_users_text_stays_text():
    page = semsim.diff("It is <b>so</b>.", "It is <script>x</script> & so.").to_html()
    assert "&lt;script&gt;x" in page and "<script>x" not in page


@pytest.mark.parametrize(
    ("frame", "a", "b", "in_an_agreement", "in_prose"),
    [
        ("Ford warrants that{} the car is sound.", "", ", to its knowledge,", "meaning", "meaning"),
        ("The van is returned {} 1 June.", "before", "on or before", "meaning", "wording"),
        ("The fee is due {} delivery.", "prior to", "before", "wording", "wording"),
    ],
)
def test_a_qualifier_binds_in_an_agreement(frame, a, b, in_an_agreement, in_prose):
    def beside(other):
        return classes(*(f"{other}\n\n{frame.format(words)}" for words in (a, b)))

    assert beside("The Buyer shall pay in cash.") == [in_an_agreement]
    assert beside("We drove to the coast.") == [in_prose]


def test_a_heading_does_not_join_its_neighbour():
    contents = "1. Services 2\n\n2. Insurance {}\n\n3. General {}"
    diff = semsim.diff(contents.format(3, 4), contents.format(4, 5))
    assert [diff.texts["b"][slice(*change["b"])] for change in diff.changes] == ["4", "5"]
