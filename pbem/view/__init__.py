"""What one viewer knows, and the seam at which the engine asks for a decision."""
