"""Office chores on real web software, judged by what its server holds."""
