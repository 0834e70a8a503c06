"""One command a module. Each imports the toolkit inside its function, so that --help is quick."""
