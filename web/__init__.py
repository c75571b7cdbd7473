"""The board in the browser: a local server, and a page that knows no rules."""
