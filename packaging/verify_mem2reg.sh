#!/bin/sh
# The installed form of scripts/verify_mem2reg.sh. See --help.
programs=$(dirname "$(readlink -f "$0")")
export MINIOPT="${MINIOPT:-$programs/miniopt}" PYTHONPATH="$programs/../share/miniopt/scripts"
exec /usr/bin/python3 -P -m harness.verify_mem2reg "$@"
