"""Scaci Partonici: men advance until they are promoted, and take by gripping or by parting the enemy."""
