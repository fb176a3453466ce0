"""A game to play against. It runs in its own process and shares only the rules with the bot."""
