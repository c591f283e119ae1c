"""Between text as people type it and the lower-case tokens that rewriters and scores use."""
