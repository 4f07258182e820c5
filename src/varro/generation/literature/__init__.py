"""What Latin has been written already, and what a text borrows from it."""
