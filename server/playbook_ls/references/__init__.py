"""The one resolver: what each reference points at, and the graph that the hard ones make."""
