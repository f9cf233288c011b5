"""The lines that a command or a mark sets off from a letter's prose. `table` has the list."""
