"""Other tools' formats, and the HTML report."""
