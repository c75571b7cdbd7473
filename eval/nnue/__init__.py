"""The efficiently updated network."""
