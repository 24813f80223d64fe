# Nginx, two nodes, MySQL and Redis. It needs a .env file and a certificate: see docs/deployment.md.
name: kaifan

x-service: &service
  restart: unless-stopped
  logging: { driver: local }

x-node: &node
  <<: *service
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment:
    KAIFAN_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
    KAIFAN_MYSQL: kaifan:${MYSQL_PASSWORD:?set MYSQL_PASSWORD in deploy/.env}@tcp(mysql:3306)/kaifan
    KAIFAN_REDIS: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD in deploy/.env}@redis:6379
    KAIFAN_TRUSTED_PROXY: 172.29.80.10
  env_file:
    - { path: node.env, required: false }
  volumes:
    - backups:/data
    - ./keys:/etc/kaifan:ro # For the KAIFAN_WECHAT_*_FILE settings.
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_started }

services:
  # The addresses are fixed, so that Nginx finds a node that has been made anew, and nodes trust only Nginx.
  node1:
    <<: *node
    networks: { front: { ipv4_address: 172.29.80.11 }, back: {} }
  node2:
    <<: *node
    networks: { front: { ipv4_address: 172.29.80.12 }, back: {} }

  nginx:
    <<: *service
    image: nginx:1.28-alpine
    command:
      - sh
      - -c
      - >-
        sed -e 's/shop.example.com/${DOMAIN}/' -e 's/127.0.0.1:8081/172.29.80.11:8080/' -e 's/127.0.0.1:8082/172.29.80.12:8080/'
        /etc/kaifan/site.conf > /etc/nginx/conf.d/default.conf && exec nginx -g 'daemon off;'
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/kaifan.conf:/etc/kaifan/site.conf:ro
      - ./tls:/etc/kaifan/tls:ro
    networks: { front: { ipv4_address: 172.29.80.10 } }

  mysql:
    <<: *service
    image: mysql:8.4
    environment:
      MYSQL_DATABASE: kaifan
      MYSQL_USER: kaifan
      MYSQL_PASSWORD: ${MYSQL_PASSWORD}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_ROOT_HOST: localhost
    volumes: [mysql:/var/lib/mysql]
    networks: [back]
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, which the server opens only once the database has been made.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    image: redis:7.4-alpine
    command: [redis-server, --requirepass, "${REDIS_PASSWORD}", --save, "", --maxmemory, 256mb]
    networks: [back]

networks:
  front:
    ipam: { config: [{ subnet: 172.29.80.0/24 }] }
  back:
    internal: true

volumes:
  mysql:
  backups:
