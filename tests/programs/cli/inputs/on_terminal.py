"""Runs a command with a terminal as its output, and prints what it wrote."""

import contextlib
import os
import subprocess
import sys

# Not pty.spawn, which never returns in some releases of Python 3.11 when stdin is empty.
screen, terminal = os.openpty()
with subprocess.Popen(sys.argv[1:], stdout=terminal):
    os.close(terminal)
    with contextlib.suppress(OSError):  # Linux reports the end as EIO.
        while text := os.read(screen, 4096):
            sys.stdout.buffer.write(text)
