"""What the floor page can send, and the one operation that each tap stands for."""
