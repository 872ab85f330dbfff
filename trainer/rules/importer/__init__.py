"""Paytables as people have them: pasted text, CSV, Markdown, xlsx, TOML or a list of pays."""
