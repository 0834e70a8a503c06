"""One command a module. So that --help is quick, each imports its verb inside its function."""
