"""Figures that depend on the machine, or take minutes. Run each alone: python -m tests.benchmarks.NAME"""
