"""Switches off the guards of the passes, one at a time, to see whether a test notices."""
