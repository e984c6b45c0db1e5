"""Files to documents, data sets to examples, and retrieval over passages."""
