"""Finding weights, saving files, caching work and choosing a device."""
