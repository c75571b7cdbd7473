"""The hand-written terms of the evaluation, and the derivation of their first weights."""
