"""Mixed Doubles: two partners a side, two royal pieces that may each once take refuge, and one extra double step."""
