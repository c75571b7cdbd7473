"""Damate and Damatic Chess: men take by jumping, as in draughts, and must. Where K is royal, taking it wins."""
