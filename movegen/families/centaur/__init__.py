"""Centaur Royal: the royal piece moves as a knight. A side with two is never in check, and can lose one."""
