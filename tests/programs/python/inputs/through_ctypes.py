"""Launches a kernel with ctypes alone. Usage: through_ctypes.py LIBRARY INDEX"""

import ctypes
import sys


def peek(path, index):
    library = ctypes.CDLL(path)
    memory = ctypes.c_void_p()
    size = ctypes.c_size_t(32)
    assert library.aclrtSetDevice(0) == 0
    assert library.aclrtMallocAlign32(ctypes.byref(memory), size, 0) == 0
    assert library.aclrtMemset(memory, size, 1, size) == 0
    assert library.aclrtlaunch_peek(1, None, memory, index) == 0
    assert library.aclrtSynchronizeDevice() == 0
    assert library.aclrtFree(memory) == 0


if __name__ == "__main__":
    peek(sys.argv[1], int(sys.argv[2]))
