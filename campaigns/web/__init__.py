"""What every app's views and forms share: access, routes, fields and responses."""
