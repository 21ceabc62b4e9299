"""Where the server listens, and the address that its links give."""

import errno
import os
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from mqcore import BadInput

LOOPBACK: Final = "127.0.0.1"
EVERYWHERE: Final = "0.0.0.0"

# Adapters by name. On Windows that is a description, such as "Intel(R) Wi-Fi 6 AX201".
_VIRTUAL: Final = re.compile(
    r"^(br-|wg|zt|lo\b|ppp|cni)|docker|podman|bridge|veth|virbr|lx[cd]br|incusbr|virtual|vbox|vme?net|vmware|"
    r"vpn|tun|tap|tailscale|wireguard|zerotier|loopback",
    re.I,
)
_WIRELESS: Final = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.I)
_WIRED: Final = re.compile(r"^(en|eth)|ethernet|gbe", re.I)


def listen(host: str, port: int, last_port: int = 0) -> socket.socket:
    """Port 0 is any free one, and for choice the one that was used last."""
    if last_port and not port:
        with suppress(BadInput):
            return listen(host, last_port)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # The links for `::` are IPv4 ones, which Python would shut out.
        both = family == socket.AF_INET6 and _is_everywhere(host)
        listener = socket.create_server(
            (host, port), family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=both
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
    if not _is_everywhere(host):
        return [host]
    try:
        import ifaddr
    except ImportError:
        raise BadInput("serve.needs-extra", module="ifaddr") from None

    found: list[tuple[int, bool, str]] = []
    for adapter in ifaddr.get_adapters():
        own = [ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)]
        # No phone reaches the loopback adapter, even at the ordinary address that WSL gives it.
        if not any(address.is_loopback for address in own):
            usable = (str(address) for address in own if not address.is_link_local)
            found += [(_rank(adapter.nice_name), not ip.startswith("192.168."), ip) for ip in usable]
    if not found:
        raise BadInput("serve.no-network")
    return [address for *_, address in sorted(found)]


def _rank(adapter: str) -> int:
    """A name that is not known comes after the real networks: there are more kinds of virtual one."""
    if _VIRTUAL.search(adapter):
        return 3
    return 0 if _WIRELESS.search(adapter) else 1 if _WIRED.search(adapter) else 2


def _is_everywhere(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_unspecified
    return False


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
