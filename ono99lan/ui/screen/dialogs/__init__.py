"""The dialogs that open over a page: what each shows, and what its keys and clicks do."""
