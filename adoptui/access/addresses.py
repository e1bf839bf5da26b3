"""Where a request comes from."""

from ipaddress import IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Each proxy appends its peer to X-Forwarded-For. Whatever stands before those, the client wrote."""
    hops = [hop.strip() for hop in request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")]
    if 0 < settings.PROXIES <= len(hops):
        hop = hops[-settings.PROXIES]
        try:
            has_port = hop.startswith("[") or hop.count(":") == 1
            return str(ip_address((urlsplit(f"//{hop}").hostname or "") if has_port else hop))
        except ValueError:
            pass
    return str(request.META.get("REMOTE_ADDR", ""))


def client_network(request: HttpRequest) -> str:
    """What a limit counts by: one IPv6 client commands a whole /64."""
    if ":" not in (text := client_address(request)):
        return text
    address = IPv6Address(text)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
