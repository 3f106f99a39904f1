#!/bin/sh
# Never wrong.
cat "$1"
