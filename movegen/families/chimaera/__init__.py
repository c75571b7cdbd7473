"""Chimaera: it cannot take or be taken, but may change places with the first enemy on any of its lines."""
