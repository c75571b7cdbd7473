"""Circean chess: each step turns its piece into the next kind, up to a king. Every king is royal."""
