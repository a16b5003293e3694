"""Runs a command on a terminal. Once it prints "ready", presses Ctrl-C until it ends."""

import contextlib
import os
import pty
import select
import signal
import sys
import termios

child, screen = pty.fork()
if child == 0:
    modes = termios.tcgetattr(0)
    modes[3] |= termios.NOFLSH  # Or each press would discard what is not yet shown.
    termios.tcsetattr(0, termios.TCSANOW, modes)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # lit ignores it.
    os.execvpe(sys.argv[1], sys.argv[1:], {**os.environ, "NO_COLOR": "1"})
signal.alarm(120)  # So that a failure hangs up, and does not hang.
shown = b""
with contextlib.suppress(OSError):  # Linux reports the end as EIO.
    while True:
        if select.select([screen], [], [], 0.3)[0]:
            shown += os.read(screen, 4096)
        elif b"ready" in shown:
            os.write(screen, b"\x03")
sys.stdout.buffer.write(shown)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
