"""What layouts are like before anything is demonstrated."""
