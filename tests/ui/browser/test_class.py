import semsim
from benchmarks.serving import all_at_once
from tests.samples import graded_pairs, write_tsv
from tests.ui.browser.actions import expect

LONG_PATIENCE = 600_000  # milliseconds


def test_thirty_visitors_get_their_own_results_while_a_file_is_scored(app, visit, tmp_path):
    rows = [(f"{a} {seat}", b, gold) for seat, (a, b, gold) in enumerate(graded_pairs(5_000))]
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files(write_tsv(tmp_path / "p.tsv", rows))
    page.get_by_role("button", name="Analyse 5,000 rows").click()
    expect(page.get_by_text("Scored 0 of")).to_be_visible()
    # The workers give way to everything else, the other tests included.
    expect(page.get_by_text("Scored 0 of")).to_be_hidden(timeout=LONG_PATIENCE)

    marks = [f"Seat{seat}Z" for seat in range(30)]
    pairs = [(f"{a} {mark}", b) for mark, (a, b, _) in zip(marks, graded_pairs(30, 1), strict=True)]
    for mark, pair, (_, content) in zip(
        marks, pairs, all_at_once(app, pairs, "reader"), strict=True
    ):
        assert f">{semsim.compare(*pair).score:.2f}<" in content
        assert [other for other in marks if other in content] == [mark]

    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Those are kept")).to_be_visible(timeout=LONG_PATIENCE)
