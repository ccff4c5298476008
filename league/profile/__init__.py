"""The league's name, look and policies."""
