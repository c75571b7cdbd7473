"""FEN, EPD and SAN."""
