import pandas as pd

from tests.ui.browser.actions import choose, expect


def test_choosing_the_sheet_and_the_header_row(app, visit, tmp_path):
    pairs = pd.DataFrame({"text_a": ["One.", "Two.", "Three."], "text_b": "Some."})
    with pd.ExcelWriter(tmp_path / "runs.xlsx") as workbook:
        pairs[:1].to_excel(workbook, sheet_name="March", index=False)
        pairs.to_excel(workbook, sheet_name="April", index=False, startrow=2)
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files(tmp_path / "runs.xlsx")
    expect(page.locator(".notice")).to_contain_text("Choose one with the “Sheet” box.")
    for box, option, read in (
        ("Sheet", "April", '3 rows, sheet "April" (not March), header in row 3'),
        ("Header row", "Row 4: One.", '2 rows, sheet "April" (not March), header in row 4'),
    ):
        choose(page, box, option)
        expect(page.get_by_text(f"Read runs.xlsx: {read}")).to_be_visible()
