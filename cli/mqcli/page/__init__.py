"""The replay page. Python works out all that it shows; the files in `web/` only draw it."""
