"""What self-play shows of a game: whether it is fair, what its pieces are worth, and how much skill it rewards."""
