"""The venues' calendars, as seasons bound them and as people read them."""
