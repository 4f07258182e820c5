"""What every back end works with: the request, the draft, and the rules of verse."""
