"""Small examples of our own: a design, and a form with its action."""
