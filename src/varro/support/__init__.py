"""What any part may need: files, progress, cores, options and wording."""
