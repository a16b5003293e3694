"""The version of ksan that this package belongs to, as in the top CMakeLists.txt."""

__version__ = "0.1.0"
