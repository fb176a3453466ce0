"""Draws the icons, and the pictures that are not icons, which the icon network learns from."""
