"""What a plug-in implements, and the registry that finds plug-ins by name."""
