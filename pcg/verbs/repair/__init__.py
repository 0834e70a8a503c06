"""`pcg repair`: a small edit that makes a map of tiles meet its recipe."""
