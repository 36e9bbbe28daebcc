"""What a person sees, may do and is told, for every front end."""
