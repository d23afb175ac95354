"""The one host that every game is played in: pause, saves, results and the hero board."""
