"""What everything else stands on: errors, `@kernel`, the plug-in interfaces and their registry."""
