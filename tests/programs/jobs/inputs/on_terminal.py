"""Runs a command on a terminal, and prints its output with control characters spelled out."""

import os
import pty
import sys

pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
written = b""
try:
    while chunk := os.read(terminal, 4096):
        written += chunk
except OSError:  # The other end has closed.
    pass
for line in written.split(b"\r\n"):
    print(repr(line)[2:-1])
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
