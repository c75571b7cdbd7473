"""The compiled half of each rule. `rules.py` calls one only in a game that has switched it on."""
