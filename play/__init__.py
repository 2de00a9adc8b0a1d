"""What needs several apps at once: the dashboard, the sheet, passing days, the starter world and the demo."""
