"""The live page: a session's layout in the person's own browser, where it can be fixed."""
