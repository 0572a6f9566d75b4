"""The views of a student's file, which Predict and Train show."""
