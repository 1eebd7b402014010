"""The page on which an image's boxes and words are corrected in a browser."""
