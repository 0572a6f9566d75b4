"""The textbook forms of the algorithms. Each file needs only numpy, and runs on its own."""
