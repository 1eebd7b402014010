"""Training of the priors. Nothing else in the product imports torch."""
