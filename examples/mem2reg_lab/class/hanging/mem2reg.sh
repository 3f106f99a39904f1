#!/bin/sh
# Stands in for a walk over the blocks that forgets where it has been, and so never leaves a loop.
while miniopt -passes='print<loops>' --disable-output "$1" 2>&1 | grep -q latch; do :; done
exec miniopt -mem2reg "$1"
