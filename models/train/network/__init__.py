"""Trains the network method: a DINOv2 teacher, distilled into a small student."""
