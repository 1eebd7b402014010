"""What every part needs: errors, files, names, geometry, devices and extras."""
