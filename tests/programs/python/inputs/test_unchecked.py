from through_ctypes import peek


def test_without_kernels():
    pass


def test_with_a_clean_environment(monkeypatch):
    monkeypatch.delenv("KSAN_SOCKET", raising=False)
    peek("./checked.so", 0)
