"""Plays somebody else's tic-tac-toe app from pixels alone.

The command line is the public interface; every module in this package is internal.
"""
