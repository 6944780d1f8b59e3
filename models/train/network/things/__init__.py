"""The second stage: heads for pieces, depth and labels, on frozen features."""
