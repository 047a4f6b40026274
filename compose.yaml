# Holdpoint on PostgreSQL. docs/install.md shows how to make the .env file that this reads.
services:
  holdpoint:
    build: .
    restart: unless-stopped
    # The server takes up to 10 s to drain.
    stop_grace_period: 15s
    ports:
      - "127.0.0.1:4653:4653"
    env_file: .env
    environment:
      DATABASE_URL: postgresql://holdpoint:${POSTGRES_PASSWORD}@postgres/holdpoint
      HOLDPOINT_SECRET: ${HOLDPOINT_SECRET:?put it in .env, as docs/install.md shows}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: holdpoint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env, as docs/install.md shows}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the first start runs a temporary server that has only a socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=holdpoint"]
      interval: 2s
      retries: 30

volumes:
  postgres:
