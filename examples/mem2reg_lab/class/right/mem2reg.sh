#!/bin/sh
# miniopt's own pass stands in for a student's.
exec miniopt -mem2reg "$1"
