"""The compiled alpha-beta search, and the threads and clocks that drive it. Private to Tenfold."""
