"""A whole lit configuration for a course. Copy this folder into your repository, and run `lit -v` on it.
miniopt and FileCheck must be on PATH. With `--param optimizer=COMMAND` a student's optimizer takes miniopt's place."""
import os

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = "course"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.abspath(params.get("scratch", "lit-output"))
config.substitutions.append(("%optimize", params.get("optimizer", "miniopt -lab")))
