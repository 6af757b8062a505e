"""What the Unix port itself runs."""
