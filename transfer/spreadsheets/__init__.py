"""World data in and out of CSV and xlsx files."""
