"""Imitante: it moves as a queen, and takes an enemy exactly when that enemy attacks it."""
