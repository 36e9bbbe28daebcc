"""One running peer: the table logic joined to sockets, timers and disk. All that a UI talks to."""
