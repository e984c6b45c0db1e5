"""The main job: what to try next, duplicates, and writing the records."""
