"""The host: it seats people, deals, takes orders and writes the log."""
