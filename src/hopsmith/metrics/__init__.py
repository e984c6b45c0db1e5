"""The field's scores, and their intervals."""
