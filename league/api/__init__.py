"""What programs may read and report, and the tokens that let them."""
