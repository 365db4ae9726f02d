from tests.samples import write_tsv


def test_align_reads_pretokenized_files_and_keeps_a_line_for_every_row(run, tmp_path):
    rows = [
        ("it does n't work .", "it does n't work ."),
        ("x", " "),
        ("red cars", "the red automobiles"),
    ]
    status, out, err = run(
        "align",
        write_tsv(tmp_path / "p.tsv", rows, ("a", "b")),
        "--pretokenized",
        "--model",
        "contextual",
    )
    assert (status, out) == (0, "0-0 1-1 2-2 3-3 4-4\n\n0-1 1-2\n")
    assert "Row 2" in err
