# From the top of the repository: docker build -f docs/hosting/Dockerfile -t mastermind .

ARG BASE=debian:bookworm-slim
FROM $BASE

RUN apt-get update \
    && apt-get install -y --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /data mastermind

WORKDIR /app
COPY requirements.txt ./
RUN python3 -m venv /venv && /venv/bin/pip install --no-cache-dir -r requirements.txt
COPY manage.py ./
COPY mastermind_site mastermind_site
COPY games games
COPY records records
COPY templates templates
COPY static static

ENV PATH=/venv/bin:$PATH MASTERMIND_DATA_DIR=/data PYTHONUNBUFFERED=1
USER mastermind
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["python", "manage.py", "serve"]
