"""What one power knows, in an open game or a fog."""
