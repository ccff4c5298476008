"""The league's figures in other programs' formats, for the command line and for downloads."""
