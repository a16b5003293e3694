"""The parts of ksan's extension of gdb."""
