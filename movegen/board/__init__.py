"""Squares, bitboards, the packed step, the position, and a game's tables."""
