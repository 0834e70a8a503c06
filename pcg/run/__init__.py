"""From a recipe to verified levels: planning, scoring, jobs and files."""
