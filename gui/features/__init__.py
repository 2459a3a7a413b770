"""What is added to the bare window. Each module has `install(window)`, called in `ORDER`."""
