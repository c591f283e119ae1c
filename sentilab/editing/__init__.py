"""The parts of the editor that are not trained. See docs/editor.md."""
