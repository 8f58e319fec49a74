"""Who or what a filler is: names, their aliases, and the words that refer back to them."""
