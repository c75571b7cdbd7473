"""Meyer's placement game: the players drop their men on their own three ranks, king first, and then play chess."""
