"""The steps of scanning: verses, their paths through the metres, and which metre each is in."""
