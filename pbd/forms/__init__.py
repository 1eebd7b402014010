"""Forms made from functional specifications."""
