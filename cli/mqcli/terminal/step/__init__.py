"""`mq step`. Only `app.py` knows of Textual."""
