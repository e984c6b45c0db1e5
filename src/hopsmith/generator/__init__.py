"""From a chain to a question: a trained model words each step, and the steps are joined."""
