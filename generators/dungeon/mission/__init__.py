"""The mission that a graph and its `contents` describe: read, proved, placed and checked."""
