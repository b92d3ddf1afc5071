"""The product's settings, with a scratch home so that tests never touch real work."""

SECRET_KEY = "placeholder"
