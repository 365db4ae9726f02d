import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from semsim import resources
from semsim.errors import ResourceError
from semsim.resources.sources import _verify
from semsim.runtime.files import replacing

CONTENT = b"the weights"


class Source:
    """Delivers the given outcomes in turn, and after them the right file."""

    def __init__(self, *outcomes):
        self.outcomes, self.calls = list(outcomes), 0

    def download(self, folder, received):
        self.calls += 1
        outcome = self.outcomes.pop(0) if self.outcomes else CONTENT
        (folder / "weights").write_bytes(b"the w")
        if isinstance(outcome, Exception):
            raise outcome
        (folder / "weights").write_bytes(outcome)
        received(len(outcome))
        _verify(folder / "weights", hashlib.sha256(CONTENT).hexdigest())


def resource(*outcomes):
    return resources.Resource("toy", "A toy", "1", len(CONTENT), Source(*outcomes), ("weights",))


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path / "home"))


def test_fetched_once_with_progress_even_by_several_at_a_time(capsys):
    toy = resource()
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(resources.require, [toy] * 4))
    assert (folder / "weights").read_bytes() == CONTENT
    assert toy.source.calls == 1
    assert "100%" in capsys.readouterr().err


def test_a_corrupt_download_is_fetched_again():
    assert (resources.require(resource(b"the wrong one")) / "weights").read_bytes() == CONTENT


def test_an_interrupted_download_names_the_remedy_and_leaves_nothing():
    toy = resource(ConnectionError("network is unreachable"))
    with pytest.raises(ResourceError, match=r"(?s)A toy.*unreachable.*fetch toy --from FOLDER"):
        resources.require(toy)
    assert resources.locate(toy) is None
    assert (resources.require(toy) / "weights").read_bytes() == CONTENT


@pytest.mark.parametrize("damage", [b"", b"the wrights"])
def test_a_stored_file_that_changed_is_fetched_again(damage):
    toy = resource()
    (resources.require(toy) / "weights").write_bytes(damage)
    assert (resources.require(toy) / "weights").read_bytes() == CONTENT


def test_supplied_from_a_copied_folder(tmp_path, monkeypatch):
    shutil.copytree(
        resources.require(resource()).parent, tmp_path / "stick", copy_function=shutil.copy
    )
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path / "offline"))
    toy = resource(ConnectionError())
    resources.install_from(toy, tmp_path / "stick")
    assert (resources.require(toy) / "weights").read_bytes() == CONTENT
    assert toy.source.calls == 0


def test_a_folder_without_the_resource_is_refused(tmp_path):
    with pytest.raises(ResourceError, match="does not hold"):
        resources.install_from(resource(), tmp_path)


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("ne")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept", "old")]
