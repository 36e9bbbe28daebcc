"""The shuffle that everyone contributes to, and the check of each finished hand."""
