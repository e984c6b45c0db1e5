"""Finding weights, and choosing a device."""
