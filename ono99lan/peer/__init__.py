"""One running laptop: the table logic joined to sockets, timers and disk, for the seats that it carries."""
