"""Prints the table rows of docs/passes.md, from miniopt -print-passes."""
import re
import subprocess

listing = subprocess.run(["miniopt", "-print-passes"], check=True, capture_output=True, text=True).stdout
for name, summary in re.findall(r"^  (\S+) +(.*)$", listing, re.MULTILINE):
    print(f"| `{name}` | {summary} |")
