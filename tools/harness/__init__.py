"""What the tools share with the tests: real programs, networks and browsers, and simulated ones."""
