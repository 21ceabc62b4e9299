"""Where the server listens, and the address that its links give."""

import errno
import os
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from mqcore.model.errors import BadInput

LOOPBACK: Final = "127.0.0.1"
EVERYWHERE: Final = "0.0.0.0"

_VIRTUAL: Final = re.compile(
    r"docker|^br-|bridge|veth|virbr|virtual|vmnet|vmware|vpn|tun|tap|^wg|tailscale", re.I
)


def listen(host: str, port: int, last_port: int = 0) -> socket.socket:
    """Port 0 is any free one, and for choice the one that was used last."""
    if last_port and not port:
        with suppress(BadInput):
            return listen(host, last_port)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise BadInput("serve.port-taken", port=port) from None
        cause = os.strerror(number) if number and number > 0 else error
        raise BadInput("serve.cannot-listen", host=host, port=port, cause=cause) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def names_for(host: str) -> list[str]:
    """The addresses by which a server that listens here is reached, with the likeliest for a phone first."""
    if host not in (EVERYWHERE, "::"):
        return [host]
    try:
        import ifaddr
    except ImportError:
        raise BadInput("serve.needs-extra", module="ifaddr") from None

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    if not found:
        raise BadInput("serve.no-network")
    return [address for *_, address in sorted(found)]


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def public_url(text: str) -> str:
    """The address of a proxy, as a browser would spell it."""
    with suppress(ValueError):
        parts = urlsplit(text)
        is_plain = not (parts.query or parts.fragment or parts.username) and text.isascii()
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            usual_port = 443 if parts.scheme == "https" else 80
            place = parts.netloc.rpartition(":")[0] if parts.port == usual_port else parts.netloc
            return f"{parts.scheme}://{place.lower()}{parts.path.rstrip('/')}/"
    raise BadInput("serve.bad-url", url=text)
