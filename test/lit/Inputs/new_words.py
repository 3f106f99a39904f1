"""Usage: new_words.py BEFORE AFTER. Fails if AFTER has an opcode, type or intrinsic that is neither the lab's nor in BEFORE."""
import re
import sys

LAB = set("phi add sub mul sdiv srem fadd fsub fmul fdiv icmp fcmp br ret load store getelementptr i1 i32 float".split())


def words(path):
    with open(path) as file:
        text = file.read()
    return {*re.findall(r"^  (?:%\S+ = )?(?:tail )?([a-z]+)", text, re.MULTILINE), *re.findall(r"\bi\d+\b|<\d+ x|@llvm\.\w+", text)}


new = words(sys.argv[2]) - words(sys.argv[1]) - LAB
sys.exit(f"new: {sorted(new)}" if new else 0)
