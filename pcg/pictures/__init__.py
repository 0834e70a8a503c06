"""Pictures of several levels at once."""
