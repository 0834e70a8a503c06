"""Searches. The search `some-name` lives in the module `some_name`."""
