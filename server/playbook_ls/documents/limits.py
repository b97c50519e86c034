"""Past these, one file is refused and the rest keeps working."""

MAX_BYTES = 5 * 2**20
MAX_NESTING = 100
MAX_YAML_NODES = 10_000

TOO_LARGE = f"is larger than {MAX_BYTES // 2**20} MB"
TOO_DEEP = f"nests more than {MAX_NESTING} levels deep"
