"""From the files of a `res` folder to a tree of views with plain numbers."""
