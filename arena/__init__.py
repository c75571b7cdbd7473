"""Matches between engines. Private: the promise is the `tenfold match` command and its results file."""
