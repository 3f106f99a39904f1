#!/bin/sh
# The first pass over the file finds the variables, and the second rewrites it.
exec awk -f "$(dirname "$0")/forward.awk" "$1" "$1"
