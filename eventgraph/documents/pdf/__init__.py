"""PDF files: from what their pages draw, to lines, to paragraphs."""
