"""Who may host: the host's lease, the election of the next one, and the cards that it inherits."""
