"""Attribution and verification."""
