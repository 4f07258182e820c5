"""What is counted in scanned verse: features, sounds, profiles and rarity."""
