"""One person's place at a table, and all that it shows them."""
