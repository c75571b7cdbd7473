"""A game's definition: Betza notation, variant files, inheritance, and the catalogue."""
