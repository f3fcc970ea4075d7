# For a site behind Caddy on the same machine. Change the name.

name: mastermind

services:
  site:
    build:
      context: ../..
      dockerfile: docs/hosting/Dockerfile
    environment:
      MASTERMIND_URL: https://games.example.com
      MASTERMIND_PROXY_COUNT: "1"
    ports:
      - 127.0.0.1:8000:8000 # Only the proxy may reach it.
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
