"""The studio: a local server, its store, and the page that it serves."""
