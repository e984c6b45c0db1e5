"""The entity graph, and the three kinds of reasoning chain in it (Yu et al., section 2.3.2)."""
