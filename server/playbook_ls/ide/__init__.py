"""What an editor shows about a place in a file, as plain records."""
