"""The pages that fill the window: what each shows, and what its keys and clicks do."""
