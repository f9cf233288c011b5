"""Makes the Geometry of a board whose map is a picture, with a point for each province."""
