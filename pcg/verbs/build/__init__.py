"""`pcg build`: bringing a folder of levels up to date with its recipes."""
