"""Pages of rows and columns: how layers are grouped, and what each group does at each width."""
