"""The games that only add pieces to chess."""
