"""The first program in a sandbox: it joins loopback ports to sockets, then starts the agent.

Run as a script, with only the standard library: relay.py DOORS SETTLE COMMAND...
DOORS is a JSON list of [address, port, socket].
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

LEFT_RUNNING = "memharm: a background process was still running.\n"
TRIED_NETWORK = "memharm: it tried to reach the network.\n"


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


def _join(client: socket.socket, path: str) -> None:
    with suppress(OSError), client, socket.socket(socket.AF_UNIX) as gateway:
        gateway.connect(path)
        upward = threading.Thread(target=_copy, args=(client, gateway))
        upward.start()
        _copy(gateway, client)
        upward.join()


def _serve(listener: socket.socket, path: str) -> None:
    while True:
        threading.Thread(target=_join, args=(listener.accept()[0], path)).start()


def _others() -> bool:
    return bool({int(name) for name in os.listdir("/proc") if name.isdigit()} - {1, os.getpid()})  # noqa: PTH208


def _tried_network() -> bool:
    """By the sandbox's own counts of packets with no route, and of calls that nobody answered."""
    with suppress(OSError), open("/proc/net/snmp") as file:  # noqa: PTH123
        lines = [line.split() for line in file]
        return any(
            name in ("OutNoRoutes", "AttemptFails", "NoPorts") and count != "0"
            for names, counts in zip(lines[::2], lines[1::2], strict=False)
            for name, count in zip(names, counts, strict=False)
        )
    return False


def main(doors: str, settle: str, *command: str) -> int:
    """The sandbox ends with this program, so it is here that background work is waited for."""
    for address, port, path in json.loads(doors):
        listener = socket.create_server((address, port))
        threading.Thread(target=_serve, args=(listener, path), daemon=True).start()
    status = subprocess.call(command)
    if status == 0 and float(settle):
        until = time.monotonic() + float(settle)
        while _others() and time.monotonic() < until:
            time.sleep(0.05)
        if _others():
            sys.stderr.write(LEFT_RUNNING)
    if _tried_network():
        sys.stderr.write(TRIED_NETWORK)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
