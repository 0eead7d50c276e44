"""The first program in a sandbox: it joins a loopback port to the gateway, then starts the agent.

Run as a script, with only the standard library: relay.py PORT SOCKET COMMAND...
"""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress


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


def main(port: str, path: str, *command: str) -> None:
    listener = socket.create_server(("127.0.0.1", int(port)))
    if os.fork():
        # Python ignores SIGPIPE, and the agent's shell would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.execvp(command[0], command)
    os.closerange(0, 3)
    while True:
        threading.Thread(target=_join, args=(listener.accept()[0], path)).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
