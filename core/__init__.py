"""The bottom layer. It knows about logins, storage and clocks, and nothing about poker."""
