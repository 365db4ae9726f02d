"""The real clients, against a server on loopback that misbehaves."""

import hashlib
import io
import random
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download

from semsim import resources
from semsim.errors import ResourceError
from semsim.resources import sources

WEIGHTS, REVISION = random.Random(0).randbytes(50_000), "a" * 40


def checksum(content):
    return hashlib.sha256(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.paths.append(self.path)
        self.send_response(401 if "Authorization" in self.headers else 200)
        self.send_header("X-Xet-Hash", "b" * 64)
        self.send_header("X-Xet-Refresh-Route", f"{self.server.address}/xet-token")
        self.send_header("Content-Length", str(len(self.server.body)))
        self.send_header("ETag", checksum(self.server.body))
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()

    def do_GET(self):
        server, body, fault = self.server, self.server.body, self.server.fault
        if fault == "never answers":
            server.closing.wait()
            return
        if fault == "lacks it":
            self.send_error(404)
            return
        self.do_HEAD()
        if fault == "trickles":
            for start in range(0, len(body), 5000):
                self.wfile.write(body[start : start + 5000])
                server.closing.wait(0.15)
        elif fault.startswith("corrupts"):
            server.fault = "" if fault == "corrupts once" else fault
            self.wfile.write(body[::-1])
        else:
            self.wfile.write(body[:1000] if fault in ("stalls", "cuts off") else body)
        if fault == "stalls":
            server.closing.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSIM_HOME", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("HF_TOKEN", "hf_expired")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
    monkeypatch.setattr(sources, "STALL_SECONDS", 1)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 1)
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.closing = [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def on_conda(server):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as tar:
        member = tarfile.TarInfo("toy/weights")
        member.size = len(WEIGHTS)
        tar.addfile(member, io.BytesIO(WEIGHTS))
    server.body = packed.getvalue()
    contents = sources.contents_checksum({"weights": checksum(WEIGHTS)})
    channel = f"{server.address}/toys"
    return sources.CondaPackage("toy-1-0.tar.bz2", checksum(server.body), contents, channel=channel)


def on_hub(server):
    server.body = WEIGHTS
    return sources.HubFiles("toys/toy", {"weights": checksum(WEIGHTS)}, REVISION, server.address)


def toy(server, place, fault):
    server.fault = fault
    return resources.Resource("toy", "A toy", "1", len(WEIGHTS), place(server), ("weights",))


@pytest.mark.parametrize(
    ("place", "fault", "reason"),
    [
        (on_conda, "never answers", "nothing arrived"),
        (on_conda, "stalls", "nothing arrived"),
        (on_conda, "cuts off", "body"),
        (on_conda, "corrupts", "arrived damaged"),
        (on_conda, "lacks it", "404"),
        (on_hub, "stalls", "timed out"),
        (on_hub, "cuts off", "closed connection"),
        (on_hub, "corrupts", "arrived damaged"),
        (on_hub, "lacks it", "404"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(server, tmp_path, place, fault, reason):
    resource = toy(server, place, fault)
    with pytest.raises(ResourceError, match=rf"(?s){reason}.*fetch toy --from FOLDER"):
        resources.require(resource)
    assert [path.name for path in tmp_path.glob("resources/*") if path.suffix != ".lock"] == []
    server.fault = ""
    assert (resources.require(resource) / "weights").read_bytes() == WEIGHTS


@pytest.mark.parametrize("place", [on_conda, on_hub])
@pytest.mark.parametrize("fault", ["trickles", "corrupts once"])
def test_a_poor_line_still_delivers(server, place, fault):
    assert (resources.require(toy(server, place, fault)) / "weights").read_bytes() == WEIGHTS
    assert set(server.paths) <= {
        "/toys/noarch/toy-1-0.tar.bz2",
        f"/toys/toy/resolve/{REVISION}/weights",
    }


def test_offline_mode_is_named(server, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ResourceError, match="HF_HUB_OFFLINE"):
        resources.require(toy(server, on_hub, ""))


def test_progress_adds_up_to_the_size(server, tmp_path):
    blocks, server.fault = [], "trickles"
    on_hub(server).download(tmp_path, blocks.append)
    assert sum(blocks) == len(WEIGHTS)
