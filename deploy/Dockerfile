# From the top of the checkout: docker build -f deploy/Dockerfile -t adoptui .
ARG BASE=python:3.11-slim-trixie

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY adoptui adoptui
COPY static static
COPY tasks tasks
COPY templates templates
# As constraints, the pins fix each version and bring in none of the test tools.
RUN python -m venv /opt/adoptui && /opt/adoptui/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM ${BASE}
# pg_dump is for `adoptui backup`, git for pull requests, and aws for a kubeconfig that runs `aws eks get-token`.
ARG PACKAGES="postgresql-client git awscli"
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ${PACKAGES} \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin adoptui \
    && install --directory --owner adoptui --group adoptui --mode 700 /data
COPY --from=build /opt/adoptui /opt/adoptui
ENV PATH=/opt/adoptui/bin:$PATH ADOPTUI_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["adoptui"]
CMD ["serve", "--bind", "0.0.0.0:8000"]
