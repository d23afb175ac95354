"""A cup on the screen: choosing its rounds, the card before each, and the podium."""
