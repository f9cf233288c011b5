"""What the judge asks, and what each answer does. `table` lists the kinds."""
