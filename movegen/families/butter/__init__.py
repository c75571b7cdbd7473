"""Butter: men move to vacant squares only, and every enemy around the landing square melts away."""
