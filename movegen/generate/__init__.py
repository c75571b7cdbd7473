"""The kernels that families share: attacks, moves, legality, castling, en passant and promotion."""
