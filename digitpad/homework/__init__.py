"""Students' own work: the process that runs their file, its model, exercises and their checks."""

COMMAND = "host-student"  # the argument that makes digitpad such a process
