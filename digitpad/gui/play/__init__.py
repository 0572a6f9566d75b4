"""Play: a full-screen surface for visitors, with no settings and no files."""
