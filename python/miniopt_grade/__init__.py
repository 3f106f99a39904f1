"""The miniopt-grade command. Its interface is the command line and its files; these modules are private."""
