"""All that a peer decides, with no I/O: `Node` takes an input and the time, and returns effects."""
