"""Runs a command with a terminal as its output, and prints what it wrote."""

import pty
import sys

pty.spawn(sys.argv[1:])
