"""Lets phones take seats: the server, its page, the guests, and their calls and votes. It knows no window."""
