"""All that a peer decides, with no I/O: `Member` takes an input and the time, and returns effects."""
