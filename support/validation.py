"""Putting into words why a message or a stored record does not fit its schema."""

from pydantic import ValidationError


def complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, first["loc"]))[:80], first["msg"][:200]]))
