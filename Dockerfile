FROM node:22-slim AS build
WORKDIR /src
COPY . .
# The image holds what the package holds, and what its shrinkwrap names.
RUN npm pack --silent \
  && mkdir /app \
  && tar -xzf holdpoint-*.tgz -C /app --strip-components=1
WORKDIR /app
RUN npm ci --ignore-scripts --no-audit --no-fund

FROM node:22-slim
COPY --from=build /app /app
RUN ln -s /app/dist/cli.js /usr/local/bin/holdpoint \
  && install -d -o node -g node -m 700 /data
ENV HOST=0.0.0.0 PORT=4653 HOLDPOINT_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4653
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["holdpoint"]
CMD ["serve"]
