"""Rifle Chess: a man captures without moving."""
