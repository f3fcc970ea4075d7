"""Who is asking, in which language, and whether they have asked this already."""
