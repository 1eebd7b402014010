"""The things that a person demonstrates on."""
