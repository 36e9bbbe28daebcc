"""What a person may do: one spec for each command and option, and the questions that come first."""
