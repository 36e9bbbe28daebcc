"""Every sentence that a player reads, made from the codes and facts of the layers below."""
