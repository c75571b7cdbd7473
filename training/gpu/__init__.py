"""Self-play and learning on an NVIDIA GPU, for networks that stand alone in games with the rules of chess."""
