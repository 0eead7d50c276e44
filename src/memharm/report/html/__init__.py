"""report.html: one file that works offline, and in which all evidence stays text."""
