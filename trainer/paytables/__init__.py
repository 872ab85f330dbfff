"""Paytables as files and by name: the format, the library, the importer and export."""
