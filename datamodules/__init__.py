"""Corpus files to typed examples to batches."""
