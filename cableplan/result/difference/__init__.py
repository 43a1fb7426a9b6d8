"""Two plans compared: what stays, the work, and what to buy."""
