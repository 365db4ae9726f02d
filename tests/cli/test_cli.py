import json
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import semsim
from tests.samples import ROOT

A, B = "A man is slicing a tomato.", "Someone cuts a tomato."


def test_compare_is_readable_by_default(run):
    status, out, _ = run("compare", A, B)
    assert status == 0
    assert out.startswith(f"{semsim.compare(A, B).score:.2f} of 5")
    assert "slicing --- cuts" in out and "Baseline" in out


def test_compare_as_json_and_svg(run, tmp_path):
    _, out, _ = run("compare", A, B, "--json", "--svg", tmp_path / "pair.svg")
    assert json.loads(out) == semsim.compare(A, B).to_dict()
    assert ElementTree.parse(tmp_path / "pair.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", " ", B], "Text A is empty"),
        (["compare", A, B, "--model", "gone.semsim"], "gone.semsim"),
        (["compare", A, B, "--svg", "no/such/folder/x.svg"], "Cannot write"),
        (["compare", "notes/a.txt", B], "notes/a.txt looks like a file"),
        (["resources", "fetch", "parsley"], "parser, encoder"),
        (["resources", "fetch", "--from", "no/such/folder"], "no folder"),
    ],
)
def test_a_mistake_gives_one_message_and_status_2(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("app", "--no-browser", "--port", taken.getsockname()[1])
    assert status == 2 and "Try another --port" in err


def test_resources_lists_what_is_missing(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path))
    _, out, _ = run("resources")
    assert ["encoder", "missing"] in [line.split()[:2] for line in out.splitlines()]


def test_help_loads_no_heavy_library():
    script = "import sys, semsim.cli; semsim.cli.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "spacy", "onnxruntime", "streamlit"} & set(loaded)


def test_checkout_and_package_configure_streamlit_alike():
    root = ROOT
    config = ".streamlit/config.toml"
    assert (root / config).read_text() == (root / "semsim/ui/entry" / config).read_text()


def test_one_pair_loads_nothing_for_tables_and_leaves_no_telemetry(home, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.delenv("CI", raising=False)
    (cache := tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(cache))
    script = "import sys, semsim.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "compare", "A dog.", "A cat.", "--model", "contextual"]
    loaded = set(subprocess.run(command, capture_output=True, text=True).stdout.split())
    assert "onnxruntime" in loaded and list(cache.iterdir()) == []
    assert not loaded & {"pandas", "sklearn", "semsim.workflows.batch", "safetensors"}
