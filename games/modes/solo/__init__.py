"""One player, who breaks a code that the computer has drawn."""
