"""What the toolkit does for its user: a module or folder for each command."""
