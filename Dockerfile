FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1 TWE_DATA_DIR=/data

# The pins first, so that a change to the code does not install them again.
COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source \
    && useradd --uid 10001 twe \
    && install -d -o twe -g twe -m 700 /data

USER twe
WORKDIR /data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["twe", "serve", "--host", "0.0.0.0", "--port", "8000"]
