# Untried: this file has never been built. It installs the package from `npm pack`, and that has been tried.
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:24-bookworm-slim
COPY --from=build /tmp/refund-desk-*.tgz /tmp/
RUN npm install --global /tmp/refund-desk-*.tgz && npm cache clean --force && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
# The demo listens on loopback only, so a container needs ADMIN_EMAIL.
ENV HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["refund-desk"]
CMD ["start"]
