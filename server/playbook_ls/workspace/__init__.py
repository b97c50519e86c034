"""The files of one folder, read on demand, and everything derived from them."""
