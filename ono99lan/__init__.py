"""O'NO 99 for friends with laptops on one network."""

__version__ = "1.2.0"
