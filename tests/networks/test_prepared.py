"""A network's weights are merged and quantised once, and then read from the home folder."""

import numpy as np
import pytest

from semsim import resources
from semsim.networks import prepared, weights
from semsim.networks.runner import Network

NAME = "small_reader"


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """The folder of the prepared network, in a home that has its download and nothing else."""
    download = resources.require(resources.SMALL_READER)
    (tmp_path / "resources").mkdir()
    (tmp_path / "resources" / download.name).symlink_to(download, target_is_directory=True)
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path))
    return tmp_path / "resources" / "prepared" / NAME


def outputs():
    ids = list(range(1000, 1012))
    arrays = Network(NAME).run(ids, hint_ids=np.zeros(12, int), pooling=np.eye(12, dtype="float32"))
    return [array.tolist() for array in arrays]


def test_a_second_use_merges_nothing_and_gives_the_same(versions, monkeypatch):
    first = outputs()
    monkeypatch.setattr(weights, "quantise", pytest.fail)
    assert outputs() == first


def test_a_home_that_cannot_take_the_file_gives_the_same_to_the_last_digit(versions):
    versions.parent.write_text("A file is in the folder's place.")
    assert prepared.prepared_graph(NAME) is None
    in_memory = outputs()
    versions.parent.unlink()
    assert outputs() == in_memory
    assert versions.is_dir()


def test_a_file_that_was_cut_short_is_written_again(versions):
    file = prepared.prepared_graph(NAME).with_suffix(".weights")
    whole = file.stat().st_size
    with file.open("r+b") as opened:
        opened.truncate(whole // 2)
    prepared.prepared_graph(NAME)
    assert file.stat().st_size == whole


def test_another_release_of_onnxruntime_gets_its_own_file_in_place_of_the_old(
    versions, monkeypatch
):
    old = prepared.prepared_graph(NAME)
    monkeypatch.setattr(prepared.metadata, "version", lambda package: "99.0")
    new = prepared.prepared_graph(NAME)
    assert new != old
    assert list(versions.iterdir()) == [new.parent]


def test_an_interrupted_write_leaves_nothing(versions, monkeypatch):
    def interrupt(folder, files):
        raise KeyboardInterrupt

    monkeypatch.setattr(prepared.checksums, "write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        prepared.prepared_graph(NAME)
    assert list(versions.iterdir()) == []
