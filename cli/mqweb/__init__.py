"""Pages in a browser. Python works out all that they show; the files in `static/` only draw it."""
