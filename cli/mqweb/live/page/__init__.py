"""What the live page is sent, and the routes that only it uses. None of this is promised."""
