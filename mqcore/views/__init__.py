"""What one seat, or everyone, may see of a state or an event (rule cards.secret)."""
