"""Each job declares the options that it takes, and makes a frozen plan."""
