"""Duffers' Chess: an officer may step only to take or to give check, and the king also to flee a check."""
