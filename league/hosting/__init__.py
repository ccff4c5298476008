"""Running a night: which games are a host's, the door, and a result on its way in."""
