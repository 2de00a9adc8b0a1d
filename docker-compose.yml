# `docker compose up` serves Prodigy on port 8000, and prints the GM's link. See docs/hosting.md.
name: prodigy

services:
  # Makes the database's password on the first start. It lives in a volume that only these services mount.
  password:
    image: postgres:17
    network_mode: none
    entrypoint:
      - sh
      - -ec
      - >-
        test -s /secrets/db_password || {
        head -c 24 /dev/urandom | base64 > /secrets/new; chmod 444 /secrets/new; mv /secrets/new /secrets/db_password; }
    volumes:
      - secrets:/secrets

  db:
    image: postgres:17
    restart: unless-stopped
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      POSTGRES_USER: prodigy
      POSTGRES_DB: prodigy
      POSTGRES_PASSWORD_FILE: /secrets/db_password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    healthcheck:
      # Over TCP, because the server that the image runs while it sets up answers only on a socket.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "prodigy"]
      interval: 3s
      timeout: 3s
      retries: 30

  web:
    build: .
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://prodigy@db:5432/prodigy
      DATABASE_PASSWORD_FILE: /secrets/db_password
      # A container cannot see its host's address. Give it here, for players' links.
      PRODIGY_HOSTS: ${PRODIGY_HOSTS:-localhost}
    ports:
      - "8000:8000"
    volumes:
      # The pictures are in here, and not in the database. docs/backups.md says how to keep a copy of both.
      - data:/data
      - secrets:/secrets:ro

volumes:
  data:
  database:
  secrets:
