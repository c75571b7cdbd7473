"""Obstacles: men only advance, pawns alone take, and the first man to reach the far rank wins."""
