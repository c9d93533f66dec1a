# Untried: this file has never been run.
# Put POSTGRES_PASSWORD (letters and digits) and ADMIN_EMAIL in .env, with any other variable from docs/operations.md.
# `docker compose up` then prints a link that sets the admin's password.
services:
  desk:
    build: .
    init: true
    restart: unless-stopped
    # The desk waits up to 20 seconds for work under way.
    stop_grace_period: 30s
    env_file: .env
    environment:
      ADMIN_EMAIL: ${ADMIN_EMAIL:?set ADMIN_EMAIL in .env}
      DATABASE_URL: postgresql://desk:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@database/desk
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: desk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "desk"]
      interval: 2s
      retries: 30

volumes:
  database:
