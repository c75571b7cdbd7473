"""Variant definitions, the mailbox board, the rules of each family, and notation. Private to Tenfold."""
