"""One module for each group of LSP requests, with `register(server)`."""
