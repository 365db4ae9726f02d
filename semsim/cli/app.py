"""`semsim app`: serve the pages."""

import argparse
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from pathlib import Path

from semsim.cli import options
from semsim.errors import InputError, ResourceError
from semsim.runtime import environment

_ENTRY = Path(__file__).parent.parent / "ui" / "entry" / "app.py"
_FIRST_PORT = 8501
"""Streamlit's default."""
_PORTS_TRIED = 100
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that stand for every address, each with one at which this machine reaches it."""


def register(commands: options.Commands) -> None:
    parser = options.add_command(commands, "app", run, "Open semsim in a browser.")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this machine only"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options.add_fast(parser, "start with fast mode on, and download only the small network")


def run(args: argparse.Namespace) -> int:
    port = _choose_port(args.host, args.port)
    if args.host not in _LOOPBACK:
        options.warn(f"Anyone who can reach {args.host} can use the app; it has no log-in.")
    fast = environment.is_fast(args.fast)
    server = _start_server(args.host, port, fast)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    try:
        reachable = _EVERY_ADDRESS.get(args.host, args.host)
        if not args.no_browser and _wait_until_up(server, reachable, port):
            webbrowser.open(_url(reachable, port))
        threading.Thread(target=_fetch_resources, args=(fast, args.no_browser), daemon=True).start()
        return server.wait()
    finally:
        server.terminate()
        server.wait()


def _start_server(host: str, port: int, fast: bool) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(_ENTRY)]
    command += [f"--server.address={host}", f"--server.port={port}"]
    if host not in _LOOPBACK and "STREAMLIT_SERVER_ALLOWED_HOSTS" not in os.environ:
        command.append("--server.allowedHosts=*")
    return subprocess.Popen(command, env=os.environ | {environment.FAST: "1" if fast else "0"})


def _url(host: str, port: int) -> str:
    if ":" in host:  # an IPv6 address
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _fetch_resources(fast: bool, is_unattended: bool) -> None:
    from semsim import resources

    missing = resources.announce(resources.first_run(fast))
    try:
        for resource in missing:
            # The page that has just opened fetches the large network, unless it is declined there.
            if is_unattended or resource is not resources.READER:
                resources.fetch(resource)
    except ResourceError as error:
        options.warn(str(error))  # the server stays up: its page says the same, and can try again


def _choose_port(host: str, wanted: int | None) -> int:
    """Return the wanted port, or the first that is free. Raise an error if it cannot be used."""
    ports = range(_FIRST_PORT, _FIRST_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return probe.getsockname()[1]
        except (OSError, OverflowError) as error:
            reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
    raise InputError(f"Cannot listen on {host}:{ports[0]}: {reason}. Try another --port or --host.")


def _wait_until_up(server: subprocess.Popen[bytes], host: str, port: int) -> bool:
    """Wait until the server takes connections. Return false if it ends before that."""
    while server.poll() is None:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.2)
        else:
            return True
    return False
