"""Ways to get better at the game: the lesson, the review, and hands of practice."""
