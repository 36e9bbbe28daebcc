"""Connections between peers: their handshakes, their limits and the table's code."""
