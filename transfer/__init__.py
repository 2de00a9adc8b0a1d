"""How data gets in and out: the starter world, the demo, the campaign file and spreadsheets."""
