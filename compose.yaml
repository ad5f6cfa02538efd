# Two replicas that share one durable Redis. Put your load balancer in front of ports 8001 and 8002.
x-replica: &replica
  build: .
  restart: unless-stopped
  # Long enough for three attempts at the default EVALDESK_LLM_TIMEOUT to finish.
  stop_grace_period: 10m
  depends_on:
    redis:
      condition: service_healthy
  environment:
    EVALDESK_REDIS_URL: redis://redis:6379/0
    EVALDESK_LLM_API_KEY:
    EVALDESK_LLM_BASE_URL:
    EVALDESK_LLM_MODEL:
    EVALDESK_LLM_PRICES:
    EVALDESK_PROXIES:

services:
  first:
    <<: *replica
    ports: ["127.0.0.1:8001:8000"]
  second:
    <<: *replica
    ports: ["127.0.0.1:8002:8000"]
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["ledger:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

volumes:
  ledger:
