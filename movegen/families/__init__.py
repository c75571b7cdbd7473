"""One folder for each family of games, and the classes from which theirs derive."""
