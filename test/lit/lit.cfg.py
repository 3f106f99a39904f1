import os

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = "miniopt"
# A program may end without reading its input, and then a slow writer must not fail the pipe.
writers = [f'{name}() {{ (builtin {name} "$@") || true; }}' for name in ("echo", "printf")]
config.test_format = lit.formats.ShTest(execute_external=True, preamble_commands=writers)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = params["scratch"]

# FileCheck, not, split-file, opt and llc are LLVM 22's. Other versions go by their full names, as in opt-14.
config.environment["PATH"] = os.pathsep.join([params["bin"], params["llvm_tools"], os.environ["PATH"]])
config.environment["MINIOPT"] = os.path.join(params["bin"], "miniopt")
if not params.get("sanitized"):
    config.available_features.add("unsanitized")

config.substitutions += [
    # The test file itself, compiled as C.
    ("%from-c", "clang -x c --target=x86_64-linux-gnu -S -emit-llvm -fno-discard-value-names -w -o - %s"),
    ("%root", os.path.dirname(os.path.dirname(config.test_source_root))),
    ("%build", os.path.dirname(params["bin"])),
    # Passes the IR on only if LLVM reads it without even a warning.
    ("%valid14", f"{config.test_source_root}/Inputs/valid opt-14"),
    ("%valid", f"{config.test_source_root}/Inputs/valid opt"),
    # Checks that the values named %kept... in the test are still there, and those named %gone... are not.
    ("%keeps", f"{config.test_source_root}/Inputs/keeps"),
    ("%status", f"{config.test_source_root}/Inputs/status"),
]
