"""One training loop for every PyTorch model, and what each model learns from."""
