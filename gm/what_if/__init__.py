"""WHAT IF: orders played on what one View knows, with nothing filed."""
