"""The site as a server runs it: Django's own WSGI application, inside three small ASGI layers."""
