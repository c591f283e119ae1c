"""The command line. Nothing here imports torch until there is work to do."""
