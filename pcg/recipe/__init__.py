"""From a recipe as the user wrote it to the set-up of each of its levels."""
