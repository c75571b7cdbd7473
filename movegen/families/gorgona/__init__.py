"""Gorgona: the first enemy on each of its lines is petrified, and cannot move, take or give check."""
