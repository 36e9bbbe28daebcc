"""A guest: it follows the host's log, and passes on what its player does."""
