"""Writing a whole question for a given answer and its evidence: Yu et al., section 2.3."""
