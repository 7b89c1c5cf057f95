"""Sort a list."""
