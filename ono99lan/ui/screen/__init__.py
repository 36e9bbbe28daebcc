"""The full-screen game. Each frame is drawn whole, from the state, by a page and the dialogs over it."""
