"""Starts the app on loopback, and visits it without a browser. The tests use this too."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from semsim import resources
from semsim.runtime.background import Background


def home_with_resources(folder: Path) -> Path:
    """Make the folder a home that shares the downloads, and nothing else."""
    shared = resources.home() / "resources"
    for path in (shared, folder):
        path.mkdir(parents=True, exist_ok=True)
    (folder / "resources").symlink_to(shared, target_is_directory=True)
    return folder


@contextmanager
def serve(command: Sequence[str], cwd: Path, port: int = 0, **environment: str) -> Iterator[str]:
    """Run a module with that or a free port as its last argument, and yield its address."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    arguments = [sys.executable, "-m", *command, str(port)]
    process = subprocess.Popen(arguments, cwd=cwd, env=os.environ | environment)
    try:
        while process.poll() is None and not _is_listening(port):
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def all_at_once(url: str, pairs: Sequence[tuple[str, str]], model: str) -> list[tuple[float, str]]:
    """Submit each pair as a visitor of its own. Return each one's wait, and all that it got."""
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    with ExitStack() as stack, ThreadPoolExecutor(len(pairs)) as visitors:
        sockets = [stack.enter_context(connect(address, max_size=None, proxy=None)) for _ in pairs]
        return list(visitors.map(_submit, sockets, pairs, [model] * len(pairs)))


def wait_for_one(url: str, pair: tuple[str, str], model: str) -> float:
    """Return the seconds that one visitor waits for the Compare page."""
    [(seconds, _)] = all_at_once(url, [pair], model)
    return seconds


def beside(
    url: str, long: tuple[str, str], pairs: Sequence[tuple[str, str]], model: str
) -> list[float]:
    """Return the waits of visitors who come one after another while the long pair is compared."""
    long_visit = Background(lambda _: all_at_once(url, [long], model))
    waits = []
    for pair in pairs:
        if long_visit.wait(0.5):
            break
        waits.append(wait_for_one(url, pair, model))
    long_visit.result()
    return waits


def _submit(connection: ClientConnection, pair: tuple[str, str], model: str) -> tuple[float, str]:
    """Ask for the Compare page as a browser does. Return the wait, and all that the server sent."""
    a, b = pair
    request = BackMsg()
    request.rerun_script.query_string = urlencode({"a": a, "b": b, "model": model})
    received = []
    start = time.perf_counter()
    connection.send(request.SerializeToString())
    while True:
        message = bytes(connection.recv(timeout=120, decode=False))
        received.append(message)
        if ForwardMsg.FromString(message).WhichOneof("type") == "script_finished":
            return time.perf_counter() - start, b"".join(received).decode(errors="replace")
