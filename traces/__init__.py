"""Small example designs of our own."""
