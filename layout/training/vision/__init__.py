"""Training the detectors and the attribute models. It runs unchanged on a CPU or on CUDA."""
