"""Charts as plain data, with no Qt in them. The window draws them."""
