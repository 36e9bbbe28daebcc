"""What is kept on disk: journals and settings."""
