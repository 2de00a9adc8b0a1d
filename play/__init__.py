"""Only the migrations that first made the tables of `journal` and `downtime`. Released ones never change."""
