"""The frame around the pages: the rail, the header, the menus and their dialogs."""
