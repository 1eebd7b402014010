"""What a layout should keep on every screen, and the checks that say whether it does."""
