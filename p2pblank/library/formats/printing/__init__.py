"""Cards and questions as a PDF. Lengths are in points, 72 to the inch."""
