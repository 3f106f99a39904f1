"""Fails if miniopt has no class for a pass that one of the given opt programs lists, or does not act on that class.

Usage: check_names.py FILE.ll OPT...
"""
import re
import subprocess
import sys


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def names_of(opt: str) -> set[str]:
    # "print<domtree>" is one name, while the brackets of any other pass hold its parameters.
    listed = re.findall(r"^  (print<[^>]*>|[^<\s]+)", output_of(opt, "--print-passes"), re.MULTILINE)
    flags = output_of(opt, "--help-hidden").partition("Optimizations available")[2]
    flags = re.split(r"^  -", flags, maxsplit=1, flags=re.MULTILINE)[0]
    legacy = re.findall(r"^ {6}--(\S+)", flags, re.MULTILINE)
    assert "mem2reg" in listed and "loops" in legacy, f"{opt} lists its passes in an unexpected form"
    return set(listed + legacy)


def own_names() -> set[str]:
    listing = output_of("miniopt", "-print-passes")
    aliases = " ".join(re.findall(r"\(also: (.*?)\)", listing)).split()
    return set(re.findall(r"^  (\S+)", listing, re.MULTILINE) + aliases)


def read_table() -> dict[str, str]:
    """What happens, by name or pattern."""
    table: dict[str, str] = {}
    passes = output_of("miniopt", "--print-opt-passes").partition("\n\n")[0]
    for what, names in re.findall(r"^\| (.*) \| `(.*)` \|$", passes, re.MULTILINE):
        for name in names.split():
            assert name not in table, f"{name} has two classes"
            table[name] = what
    return table


def class_of(name: str, table: dict[str, str]) -> str | None:
    patterns = (what for key, what in table.items() if key.endswith("*") and name.startswith(key[:-1]))
    return table.get(name) or next(patterns, None)


def main() -> None:
    source, *opts = sys.argv[1:]
    table = read_table()
    own = own_names()
    assert not own & table.keys(), f"miniopt now has {own & table.keys()}"
    names = set.union(*map(names_of, opts)) - own
    names = {f"{name}<O2>" if name == "default" or name.endswith(("lto", "pre-link")) else name for name in names}
    names = {"invalidate<all>" if name == "invalidate" else name for name in names}
    classes = {name: "Runs" if name.endswith("<O2>") else class_of(name, table) for name in names}
    missing = sorted(name for name, what in classes.items() if not what)
    assert not missing, f"without a class: {' '.join(missing)}"

    rows = {name: what for name, what in classes.items() if what} | {
        name: what for name, what in table.items() if not name.endswith("*")}
    working = [name for name, what in rows.items() if not what.startswith("Refused")]
    run = subprocess.run(["miniopt", "-passes=" + ",".join(working), source], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    warned = set(re.findall(r"warning: '(.*)' is skipped", run.stderr))
    assert warned == {name for name, what in rows.items() if what.startswith("Skipped")}

    one_of_each_kind = {what: name for name, what in sorted(rows.items()) if what.startswith("Refused")}
    for name in one_of_each_kind.values():
        run = subprocess.run(["miniopt", f"-{name}", source], capture_output=True, text=True)
        assert run.returncode == 2 and f"'{name}' is " in run.stderr and not run.stdout, run.stderr


main()
