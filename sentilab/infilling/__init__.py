"""The steps of prompt transfer. Each takes many sentences at once."""
