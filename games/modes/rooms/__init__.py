"""A family or a class plays the same code at once, each on their own device."""
