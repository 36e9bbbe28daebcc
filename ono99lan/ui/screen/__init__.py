"""The full-screen game. Each frame is drawn whole, from the state, by the pages on the stage."""
