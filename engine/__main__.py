"""`python -m tenfold` is the `tenfold` command."""

import sys

from tenfold.cli import main

if __name__ == "__main__":
    sys.exit(main())
