"""How the parts of the table look. Drawing changes no state."""
