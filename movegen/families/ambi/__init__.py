"""Ambi-Chess: a turn is a step by the left half of an army, then one by the right. Either king can be mated."""
