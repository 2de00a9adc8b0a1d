FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PRODIGY_DATA_DIR=/data
RUN useradd --uid 10001 --create-home prodigy && install -d -o prodigy -m 700 /data

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .

USER prodigy
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python3", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health/', timeout=4)"]
CMD ["python3", "manage.py", "play", "--no-browser"]
