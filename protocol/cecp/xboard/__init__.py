"""What XBoard and WinBoard need in order to show games that they do not know."""
