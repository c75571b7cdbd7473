"""Endgame tables: building them by retrograde analysis, keeping them in files, and probing them."""
