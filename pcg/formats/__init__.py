"""File formats. The format `NAME` lives in the module or package `NAME`."""
