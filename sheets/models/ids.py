import secrets


def public_id() -> str:
    return secrets.token_hex(6)
