"""The checks, one to a file. A new one is a file and a line in `registry`."""
