"""The laptop's own seat, the people who share its keyboard, and the phones that it carries."""
