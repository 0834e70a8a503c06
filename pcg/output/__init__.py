"""Output folders: the manifest, fingerprints of inputs, and the writer of levels."""
