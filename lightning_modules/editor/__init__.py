"""The editor: a language model, and then the tagger that proposes and checks edits."""
