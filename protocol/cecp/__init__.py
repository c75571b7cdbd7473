"""CECP, the protocol of XBoard and WinBoard."""
