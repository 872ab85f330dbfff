"""The Paytables page: the library, the editor, progressives and comparisons."""
