"""The engine process: one session, spoken to in UCI or CECP. Private to Tenfold."""
