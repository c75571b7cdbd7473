"""Self-play, and the fitting of weights to it. Private to Tenfold: `tenfold train` is the way in."""
