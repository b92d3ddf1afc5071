# docs/deploying.md explains this file. Put POSTGRES_PASSWORD, and SAMENLOOP_URL if there is a proxy, in .env.
name: samenloop

x-samenloop: &samenloop
  image: samenloop
  pull_policy: never
  init: true
  restart: unless-stopped
  environment: &environment
    DATABASE_URL: postgres://samenloop:${POSTGRES_PASSWORD:?put a password of letters and digits in .env}@postgres/samenloop
    REDIS_URL: redis://redis
    SAMENLOOP_URL: ${SAMENLOOP_URL:-}
    SAMENLOOP_ENCODER: ${SAMENLOOP_ENCODER:-}
    SAMENLOOP_NAME_MODEL: ${SAMENLOOP_NAME_MODEL:-}
    SAMENLOOP_WORKER_TIMEOUT: ${SAMENLOOP_WORKER_TIMEOUT:-}
  volumes: [home:/data]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-worker: &worker
  <<: *samenloop
  healthcheck:
    test: [CMD, samenloop, doctor, database, broker]
    interval: 1m
    timeout: 30s

services:
  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: samenloop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password of letters and digits in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, samenloop]
      interval: 5s
      retries: 12

  # It only wakes workers, so it keeps nothing.
  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  # It builds the image for all: builds of one name side by side can fail with "already exists".
  migrate:
    <<: *samenloop
    build: .
    restart: "no"
    command: [samenloop, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *samenloop
    command: [gunicorn, annotation_server.wsgi, --workers, "${WEB_WORKERS:-2}", --threads, "4", --no-control-socket]
    environment:
      <<: *environment
      GUNICORN_CMD_ARGS: --bind 0.0.0.0:8000
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
      interval: 15s

  suggest-worker:
    <<: *worker
    command: [samenloop, worker, suggest]

  bulk-worker:
    <<: *worker
    command: [samenloop, worker, bulk]

  # With a GPU, put COMPOSE_PROFILES=gpu and CPU_WORKERS=0 in .env.
  cpu-worker:
    <<: *worker
    command: [samenloop, worker, models]
    deploy:
      replicas: ${CPU_WORKERS:-1}

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    command: [samenloop, worker, models]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

volumes:
  postgres:
  home:
