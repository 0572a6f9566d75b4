"""What Play shows. It has a pad and models of its own, and only reads the teacher's project."""
