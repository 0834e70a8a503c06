"""Kinds of content. The kind `NAME` lives in the module or package `NAME`."""
