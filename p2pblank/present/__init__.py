"""What one seat sees and may do now, as pages. It knows no terminal, browser or thread."""
