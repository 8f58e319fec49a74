"""Finding the article, and its date, among all else that a web page holds."""
