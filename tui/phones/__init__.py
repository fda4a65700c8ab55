"""The terminal's side of playing in a browser: the QR code, the guests, and who knocks."""
