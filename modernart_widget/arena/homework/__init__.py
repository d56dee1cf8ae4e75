"""Loading the bots that students hand in, from their scripts and notebooks."""
