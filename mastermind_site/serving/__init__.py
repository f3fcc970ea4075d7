"""What `serve` needs around Django: threads, static files, and the site's address."""
