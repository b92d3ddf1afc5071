FROM node:20-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && npm install --global npm@11
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.11-slim-bookworm
RUN --mount=from=build,source=/wheels,target=/wheels --mount=source=requirements.lock,target=/requirements.lock \
    pip install --no-cache-dir --constraint /requirements.lock /wheels/*.whl
RUN useradd --create-home --uid 1000 samenloop && install -d -o samenloop -m 700 /data
USER samenloop
ENV SAMENLOOP_HOME=/data HF_HOME=/data/huggingface
WORKDIR /data
EXPOSE 8000
CMD ["samenloop", "--help"]
