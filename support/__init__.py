"""Errors, files on disk, and the pool of workers. Nothing here knows chess. Private to Tenfold."""
