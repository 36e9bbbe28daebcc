"""The pages and dialogs: what each shows, and what its keys and clicks do."""
