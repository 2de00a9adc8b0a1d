"""What tests share. No test lives here, and no test imports from another."""
