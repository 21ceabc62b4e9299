"""A simulation's report as a page with plots, which needs no script."""
