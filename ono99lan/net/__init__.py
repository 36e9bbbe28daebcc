"""Sockets, TLS, interfaces and mDNS."""
