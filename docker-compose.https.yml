# Adds HTTPS for a public server: Caddy gets a certificate, and alone can reach the site. See docs/hosting.md.
services:
  web:
    ports: !reset []
    environment:
      PRODIGY_HOSTS: ${PRODIGY_DOMAIN:?Put PRODIGY_DOMAIN=your.site.name in .env}
      PRODIGY_HTTPS: "1"

  proxy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - web
    environment:
      PRODIGY_DOMAIN: ${PRODIGY_DOMAIN}
    networks:
      - default
      - visitors
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Without IPv6 of its own, Caddy would see every IPv6 visitor as Docker's one address, and pause their sign-ins as one.
  visitors:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd70:726f:6469::/64

volumes:
  certificates:
