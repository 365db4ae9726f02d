import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.serving import home_with_resources
from corpora.datasets import DATA
from semsim.runtime.environment import FAST

os.environ["SEMSIM_CACHE_MB"] = "0"  # or a test could pass on the results of an earlier run

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ON_THE_SMALL_NETWORK = (
    "api/test_docstrings.py",
    "api/test_evaluation.py",
    "workflows/alignments",
    "workflows/batch",
    "workflows/building",
    "cli",
    "workflows/documents/test_exactness.py",
    "workflows/documents/test_reading.py",
    "workflows/evaluation",
    "pipeline/measures",
    "render",
    "workflows/tables",
    "test_docs.py",
    "test_surface.py",
    "ui",
)
"""These test pages, files and other plumbing, and not the network's judgement."""


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Choose the default network of a test, its fixtures and the processes that it starts."""
    tests = Path(__file__).parent
    is_listed = any(item.path.is_relative_to(tests / path) for path in ON_THE_SMALL_NETWORK)
    is_fast = is_listed and not item.get_closest_marker("large_network")
    os.environ[FAST] = "1" if is_fast else "0"


MAIN = sys.modules["__main__"]


@pytest.fixture(autouse=True)
def own_main_module():
    """Streamlit's AppTest leaves its script as `__main__`, which Dask's workers would then run."""
    sys.modules["__main__"] = MAIN


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test for lack of something, except in CI, which must have everything."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def benchmark_data():
    """Skips a test without the data, even in CI, since its licences forbid shipping it."""
    if not (DATA / "stsb").is_dir():
        pytest.skip("the benchmark data is not in ../shared/data or SEMSIM_DATA")
    return DATA


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home that has the resources."""
    monkeypatch.setenv("SEMSIM_HOME", str(home_with_resources(tmp_path / "home")))
    return tmp_path / "home"


@pytest.fixture
def run(capsys):
    """Runs the command line in this process, and returns its status, output and errors."""
    from semsim.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
