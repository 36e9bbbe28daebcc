"""What any full-screen page needs, with nothing of this game in it."""
