"""Users' files, read and written one row at a time. Nothing here imports torch."""
