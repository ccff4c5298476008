"""An invented league to try the site on."""
