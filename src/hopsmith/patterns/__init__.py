"""How questions are phrased, learnt from unlabelled ones: Yu et al., section 2.2."""
