"""Whole-program tests: each file carries its own RUN and CHECK lines."""
# flake8: noqa: F821

import os
import shlex

import lit.formats

config.name = "ksan"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".asc", ".cce", ".cpp", ".test"]
config.excludes = ["inputs", "support"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "tests", "programs")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]])

support = shlex.quote(os.path.join(config.test_source_root, "support"))
config.substitutions += [
    ("%cc", f"ksan-cc -sanitizer -g -I{support}"),
    ("%support", support),
    # `%exits 66 COMMAND` fails unless COMMAND exits with 66, and joins stderr to stdout.
    ("%exits", f"{support}/exits"),
    # `%clean PROGRAM` fails unless PROGRAM succeeds and draws no finding from any tool.
    ("%clean", f"{support}/clean"),
    # FileCheck, which also fails on any finding that the file does not expect.
    ("%check", "FileCheck --implicit-check-not=ERROR: --implicit-check-not=WARNING:"),
    ("%build", shlex.quote(config.build_dir)),
    ("%root", shlex.quote(config.source_dir)),
    ("%python", shlex.quote(config.python)),
]
