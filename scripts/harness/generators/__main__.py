"""Prints one generated program."""
import argparse

from . import GENERATORS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=GENERATORS)
parser.add_argument("seed", type=int)
options = parser.parse_args()
print(GENERATORS[options.kind].write(options.seed), end="")
