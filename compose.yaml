# Three nodes, PostgreSQL and nginx. See docs/hosts/many-nodes.md. Needs Docker Compose 2.23.1 or later.
#   DATABASE_PASSWORD=... PUBLIC_URL=http://192.168.1.20:8080/ docker compose up --build --detach

x-node: &node
  build: .
  restart: unless-stopped
  environment:
    MANGALA_DATABASE_URL: postgres://mangala@database/mangala
    PGPASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    MANGALA_PUBLIC_URL: ${PUBLIC_URL:?give the address that players open}
    MANGALA_TRUSTED_PROXY: 172.30.48.10
  ulimits:
    nofile: 65536
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: mangala
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username mangala
      interval: 2s
      retries: 30

  # Fixed addresses, because nginx looks a name up only when it starts.
  node1:
    <<: *node
    networks: { default: { ipv4_address: 172.30.48.11 } }
  node2:
    <<: *node
    networks: { default: { ipv4_address: 172.30.48.12 } }
  node3:
    <<: *node
    networks: { default: { ipv4_address: 172.30.48.13 } }

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - "8080:80"
    networks: { default: { ipv4_address: 172.30.48.10 } }
    configs:
      - { source: nginx, target: /etc/nginx/nginx.conf }
    ulimits:
      nofile: 65536

networks:
  default:
    ipam:
      config:
        - { subnet: 172.30.48.0/24, ip_range: 172.30.48.128/25 }

volumes:
  database:

configs:
  nginx:
    content: |
      worker_processes auto;
      events { worker_connections 32768; }
      http {
        access_log off;
        map $$http_upgrade $$mangala_connection { default upgrade; "" ""; }
        upstream mangala {
          server 172.30.48.11:8080 max_fails=0;
          server 172.30.48.12:8080 max_fails=0;
          server 172.30.48.13:8080 max_fails=0;
          keepalive 64;
          keepalive_timeout 5s;
        }
        server {
          listen 80;
          location / {
            proxy_pass http://mangala;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $$http_upgrade;
            proxy_set_header Connection $$mangala_connection;
            proxy_set_header Host $$http_host;
            proxy_set_header X-Forwarded-For $$proxy_add_x_forwarded_for;
            client_max_body_size 2m;
            # A live node pings every socket sooner, so a frozen one is passed over.
            proxy_connect_timeout 2s;
            proxy_read_timeout 8s;
          }
        }
      }
