import hashlib
import os
import shutil
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

from semsim import resources
from semsim.errors import ResourceError
from semsim.networks.sessions import open_session
from semsim.resources import store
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

    def published(self, checksums):
        return checksums == {"weights": hashlib.sha256(CONTENT).hexdigest()}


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


@pytest.mark.parametrize("has_manifest", [True, False])
def test_a_damaged_copy_is_refused_and_the_stored_one_stays(tmp_path, has_manifest):
    stored = resources.require(resource())
    copy = shutil.copytree(stored, tmp_path / "stick" / "a")
    before = (copy / "weights").stat()
    (copy / "weights").write_bytes(b"the wrights")
    os.utime(copy / "weights", ns=(before.st_atime_ns, before.st_mtime_ns))
    if not has_manifest:
        (copy / "semsim-manifest.json").unlink()
    with pytest.raises(ResourceError, match="is damaged"):
        resources.install_from(resource(), tmp_path / "stick")
    assert (stored / "weights").read_bytes() == CONTENT

    (shutil.copytree(stored, tmp_path / "stick" / "b") / ".DS_Store").touch()
    assert resources.install_from(resource(), tmp_path / "stick") == stored


def test_the_sizes_are_said_before_the_downloads(capsys):
    sizes = {"one": 20_000_000, "two": 5_000_000, "three": 1_000_000}
    toys = [replace(resource(), name=name, download_bytes=size) for name, size in sizes.items()]
    resources.require(toys[2])
    assert capsys.readouterr().err.startswith("Downloading 1 MB: A toy")
    resources.require_all(toys)
    assert capsys.readouterr().err.startswith("This needs 2 downloads, 25 MB in all")


def test_only_what_a_model_needs_is_fetched(run, monkeypatch):
    fetched = []
    monkeypatch.setattr(
        "semsim.resources.store.fetch", lambda resource: fetched.append(resource.name)
    )
    assert run("resources", "fetch", "--model", "contextual")[0] == 0
    assert fetched == ["parser", "encoder"]


@pytest.mark.parametrize(("flags", "large"), [([], ["reader"]), (["--fast"], [])])
def test_the_first_run_says_its_size_and_mentions_fast(run, monkeypatch, flags, large):
    fetched = []
    monkeypatch.setattr(store, "fetch", lambda resource: fetched.append(resource.name))
    _, _, err = run("resources", "fetch", *flags)
    assert fetched == ["parser", "encoder", "small-reader", *large]
    assert ("694 MB in all" if flags else "1.6 GB in all") in err
    assert ("With --fast" in err) == (not flags)


def test_fast_is_mentioned_when_only_the_large_network_is_missing(monkeypatch, capsys):
    monkeypatch.setattr(store, "fetch", lambda resource: None)
    resources.require_all([resources.READER])
    assert "With --fast" in capsys.readouterr().err


def test_a_cancelled_download_leaves_nothing():
    toy, cancellation = resource(), Event()

    def download(folder, received):
        (folder / "weights").write_bytes(b"the w")
        cancellation.set()
        received(5)

    toy.source.download = download
    with pytest.raises(CancelledError):
        resources.fetch(toy, cancellation)
    assert [path.name for path in (resources.home() / "resources").iterdir()] == ["toy.lock"]


class LargeSource:
    content = b"many more weights"

    def download(self, folder, received):
        (folder / "weights").write_bytes(self.content)

    def published(self, checksums):
        return checksums == {"weights": hashlib.sha256(self.content).hexdigest()}


@pytest.fixture
def networks(monkeypatch):
    """Stand-ins for the large and the small network, whose files have the same name."""
    large = replace(resource(), name="reader", source=LargeSource())
    small = replace(resource(), name="small-reader")
    monkeypatch.setattr(store, "READER", large)
    monkeypatch.setattr(store, "SMALL_READER", small)
    return large, small


def test_a_stored_copy_counts_only_if_it_is_the_published_one():
    resources.require(resource())
    assert resources.locate(replace(resource(), source=LargeSource())) is None


@pytest.mark.parametrize("first_use", ["large", "small", "large from a folder"])
def test_after_an_upgrade_the_old_reader_becomes_the_small_one(networks, first_use, tmp_path):
    large, small = networks
    resources.require(replace(resource(), name="reader"))
    if first_use == "large from a folder":
        (stick := tmp_path / "stick").mkdir()
        large.source.download(stick, None)
        resources.install_from(large, stick)
    else:
        resources.require(large if first_use == "large" else small)
    assert (resources.require(large) / "weights").read_bytes() == LargeSource.content
    assert (resources.require(small) / "weights").read_bytes() == CONTENT
    assert small.source.calls == 0


def test_each_network_is_found_in_a_folder_that_has_both(networks, tmp_path):
    for name, content in (("reader", CONTENT), ("small-reader", LargeSource.content)):
        (tmp_path / "stick" / name).mkdir(parents=True)  # under each other's names, at worst
        (tmp_path / "stick" / name / "weights").write_bytes(content)
    folders = [resources.install_from(network, tmp_path / "stick") for network in networks]
    assert [(path / "weights").read_bytes() for path in folders] == [LargeSource.content, CONTENT]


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


def test_a_restriction_is_said_before_the_download(capsys):
    resources.require(replace(resource(), restriction="For non-commercial use only."))
    assert capsys.readouterr().err.startswith("For non-commercial use only.\nDownloading")


def test_an_onnx_file_damaged_with_its_size_and_time_kept_is_named_and_fetched_again():
    toy = resource()
    file = resources.require(toy) / "weights"
    stamp = file.stat().st_mtime_ns
    file.write_bytes(CONTENT[::-1])
    os.utime(file, ns=(stamp, stamp))
    with pytest.raises(ResourceError, match=r"damaged.*fetch toy"), resources.opening(toy):
        open_session(file)
    assert (resources.require(toy) / "weights").read_bytes() == CONTENT


def test_an_intact_resource_is_not_blamed_for_an_error():
    with pytest.raises(ZeroDivisionError), resources.opening(resource()):
        raise ZeroDivisionError
