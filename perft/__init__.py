"""Counting step sequences, and the tables of known counts. Private to Tenfold."""
