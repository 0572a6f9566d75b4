"""What runs inside a student's process. It imports only numpy, so that it starts quickly."""
