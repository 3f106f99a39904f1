#!/bin/sh
# See --help.
PYTHONPATH=$(dirname "$(readlink -f "$0")") exec /usr/bin/python3 -P -m harness.verify_mem2reg "$@"
