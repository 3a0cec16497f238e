"""The sets that `understanding.py` scores."""
