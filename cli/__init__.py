"""The `pcg` command."""
