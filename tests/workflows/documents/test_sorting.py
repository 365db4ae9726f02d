import json

import pytest

import semsim
from semsim.workflows import batch
from tests.samples import AGREEMENTS

RENT, KEYS = "The tenant pays the rent on time.", "The keys are handed over at noon."
PETS, NOISE = "No pets may be kept in the flat.", "Music must end by ten at night."


def classes(old, new, **options):
    return [change["class"] for change in semsim.diff(old, new, **options).changes]


def test_the_sample(run):
    status, out, _ = run("diff", *AGREEMENTS, "--json", "--fail-on", "meaning")
    found = json.loads(out)
    told = [
        (change["class"], change["section"], found["texts"]["b"][slice(*change["b"])][:12])
        for change in found["changes"]
        if change["class"] != "form"
    ]
    assert status == 1 and not found["warnings"]
    assert told == [
        ("wording", "Service Agreement", "Agreement"),
        ("meaning", "2. Fees", "14"),
        ("wording", "2. Fees", "If a payment"),
        ("meaning", "3. Publicity", "3. Publicity"),
        ("meaning", "5. Termination", "The Provider"),
        ("wording", "5. Termination", "Before"),
        ("moved", "6. General", "6.1 Notices "),
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Pay the fee; then leave.", "Pay the fee. Then leave!", "form"),
        ("Pay 5 % - or 10kg...", "Pay 5% — or 10 kg…", "form"),
        ("The goods are sold as seen.", "THE GOODS ARE SOLD AS SEEN.", "form"),
        ("# Late payment\n\nIt costs.", "# Late Payment\n\nIt costs.", "form"),
        ("Pay the fee, or leave.", "Pay the fee or leave.", "wording"),
        ("On Monday we open.", "On Monday, we open.", "wording"),
        ("Use a third party tool.", "Use a third-party tool.", "wording"),
        ("We use the internet.", "We use the Internet.", "wording"),
        ("Acme Ltd. pays in the U.S. now.", "Acme Ltd pays in the U.S now.", "wording"),
        ("It holds, says Lund (2014).", "It holds, says Lund, 2014.", "wording"),
        ("The room has 20 m2.", "The room has 20 m².", "wording"),
        ("The cap is 10³ units.", "The cap is 103 units.", "meaning"),
        ("The balance is (1,200).", "The balance is 1,200.", "meaning"),
        ("Then the balance is (€90).", "After that the balance is €90.", "meaning"),
        ("The sum is (a + b) × c.", "The sum is a + (b × c).", "meaning"),
        ("It holds if x < y.", "It holds if x ≤ y.", "meaning"),
        ("It draws 5 mW.", "It draws 5 MW.", "meaning"),
        ("The buyer pays [in cash].", "The buyer pays in cash.", "meaning"),
        ("The tenant's costs are due.", "The tenants' costs are due.", "meaning"),
        ("Staff who drive get a car.", "Staff, who drive, get a car.", "meaning"),
        ("The pipe is 8' long.", 'The pipe is 8" long.', "meaning"),
        ("The rating is AA-.", "The rating is AA.", "meaning"),
        ("The balance is $70.", "The balance is - $70.", "meaning"),
        ("It covers secured debts.", "It covers unsecured debts.", "meaning"),
        ("Cars (if imported) and vans pay.", "Cars and vans (if imported) pay.", "meaning"),
        ("It is due.", "It is due?", "meaning"),
        ("“Goods” are listed. Ship the Goods.", "“Goods” are listed. Ship the goods.", "meaning"),
        ("K. Ito signs.\n\nP. Lund signs.", "R. Ito signs.\n\nP. Lund signs.", "meaning"),
        ("3.5 Tonnes are due.", "6.5 Tonnes are due.", "meaning"),
        ("□ Heating is included", "■ Heating is included", "meaning"),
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
    assert "did not follow their renumbered clauses: Clause 2" in stale.warnings[0]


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
        batch, "run", lambda work, items, *rest: read.extend(items) or run(work, items, *rest)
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
    plans = "# Plan 2\n\n# Bonus {}\n\n# Level {}"
    diff = semsim.diff(plans.format(3, 4), plans.format(4, 5))
    assert [diff.texts["b"][slice(*change["b"])] for change in diff.changes] == ["4", "5"]


def test_every_edit_of_a_change_is_named():
    clause = "The {} shall pay {} euros to the agent {} the {} day of each {}."
    old = clause.format("tenant", 40, "before", "first", "month")
    (change,) = semsim.diff(old, clause.format("owner", 90, "after", "last", "year")).changes
    for word in ("tenant", "owner", "40", "90", "before", "after", "last", "month", "year"):
        assert word in change["text"].partition(", in “")[0]
