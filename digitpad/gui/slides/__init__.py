"""Slides, questions and pages of a PDF, on a 1280×720 page that is scaled to fit."""
