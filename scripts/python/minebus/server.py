"""The process `minebus serve --envs N`. The Go package scripts/internal/gym describes its protocol."""

import contextlib
import itertools
import json
import subprocess
import weakref
from collections.abc import Sequence
from io import BufferedReader
from typing import IO, Any, cast

import numpy as np
from numpy.typing import NDArray

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class MinebusError(RuntimeError):
    """minebus has refused a request, or has ended."""


class Snapshot:
    """A moment that `restore` returns to. Its memory is freed when it is no longer referred to."""

    def __init__(self, server: "Server", number: int) -> None:
        self.server, self.number = server, number


class Server:
    """A running `minebus serve`."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            # In a session of its own it outlives Ctrl+C, and saves its recordings when its input ends.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise MinebusError(
                f"cannot start {command[0]}: {error.strerror}; put it on PATH or give command="
            ) from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(BufferedReader, self._process.stdout)
        self._stop = weakref.finalize(self, _stop, self._process)
        self._numbers = itertools.count()
        self._forgotten: list[int] = []
        self.description = self._read_line()

    def ask(self, **request: Any) -> tuple[dict[str, Any], NDArray[np.uint8]]:
        """Return the header and the bytes that answer a request."""
        if not self._stop.alive:
            raise MinebusError("the environment is closed")
        if self._forgotten:
            request["forget"] = [self._forgotten.pop() for _ in range(min(len(self._forgotten), 10_000))]
        line = _encode(request).encode() + b"\n"
        try:
            self._requests.write(line)
            self._requests.flush()
            header = self._read_line()
            data = np.empty(header["bytes"], np.uint8)
            if self._answers.readinto(data.data) < len(data):
                raise self._ended()
        except BrokenPipeError:
            raise self._ended() from None
        except KeyboardInterrupt:
            self._stop()  # The rest of this answer would be taken for the next.
            raise
        if "error" in header:
            raise MinebusError(header["error"])
        return header, data

    def snapshot(self) -> Snapshot:
        """Have the server remember every game."""
        snapshot = Snapshot(self, next(self._numbers))
        self.ask(snapshot=snapshot.number)
        weakref.finalize(snapshot, self._forgotten.append, snapshot.number)
        return snapshot

    def close(self) -> None:
        """End the process, which saves its last recordings."""
        if self._stop():
            raise self._ended()

    def _read_line(self) -> dict[str, Any]:
        line = self._answers.readline()
        if not line.endswith(b"\n"):
            raise self._ended()
        return cast(dict[str, Any], json.loads(line.decode()))

    def _ended(self) -> MinebusError:
        self._stop()
        return MinebusError(f"minebus serve has ended with status {self._process.returncode}; see its standard error")


def _stop(process: "subprocess.Popen[bytes]") -> int:
    # A forked child may hold the pipe open, so the end is a request too.
    with contextlib.suppress(BrokenPipeError):
        process.communicate(b"\n")
    return process.wait()
