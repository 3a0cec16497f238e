"""Trains the reader's tagger. Run through scripts/train-reader."""
