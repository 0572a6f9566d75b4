"""What can be done with no window. The Python interface, commands and worker all call this."""
