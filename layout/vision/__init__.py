"""From screenshots and sketches to designs. Nothing here needs torch."""
