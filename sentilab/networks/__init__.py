"""Plain torch modules and tensor functions: no Lightning, no Hydra."""
