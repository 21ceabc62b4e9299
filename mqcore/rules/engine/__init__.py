"""What every chapter of the rules runs on: deciding, listing, settling and chance."""
