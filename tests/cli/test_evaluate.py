import json

from semsim.pipeline.scoring import models
from tests.samples import PLANTED_HEADER, planted, write_tsv


def test_the_command_gates_and_reports(run, tmp_path):
    file = write_tsv(tmp_path / "p.tsv", planted(30), PLANTED_HEADER)
    status, out, _ = run("evaluate", file, "--system", "steady", "--json", "--fail-under", 0.9)
    assert status == 0
    assert set(json.loads(out)["systems"]["semsim"]) >= {
        "n",
        "pearson",
        "pearson_ci",
        "spearman",
        "mse",
    }
    status, out, _ = run(
        "evaluate", file, "--system", "weak", "--fail-under", 0.99, "--report", tmp_path / "r.html"
    )
    assert status == 1 and "Pearson's r" in out
    assert models.load().signature in (tmp_path / "r.html").read_text()
    both = ["--system", "steady", "--system", "weak"]
    status, _, errors = run("evaluate", file, *both, "--fail-under", 0.9)
    assert status == 1 and "weak is under 0.9." in errors and "steady is" not in errors
    assert run("evaluate", file, "--system", "wek")[0] == 2
