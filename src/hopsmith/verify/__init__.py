"""The checks that a question must pass: cheap ones first, model ones last."""
