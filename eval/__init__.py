"""Static evaluation: its weights, and the compiled terms that use them. Private to Tenfold."""
