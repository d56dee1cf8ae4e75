"""An auction experiment: a student bids against robots, and is then shown the equilibrium."""
