"""The game itself: cards, editions, one hand, a match, and what a seat can see."""
