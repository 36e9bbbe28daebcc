"""The protocol's bytes and types, as `protocol/v1/` specifies them."""
