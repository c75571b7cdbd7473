"""A family's own evaluation, if it has one: an `evaluate` kernel, and perhaps `adjust`, for its first weights."""
