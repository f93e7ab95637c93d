"""The address at which phones can reach this computer."""

import os
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Self

import ifaddr

from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

LISTEN_VARIABLE = "KLUSTER3D_LISTEN"


@dataclass(frozen=True)
class Address:
    host: str
    port: int = 0  # 0 is any that is free

    @classmethod
    def parsed(cls, text: str) -> Self:
        host, _, port = text.replace("localhost", "127.0.0.1").partition(":")
        try:
            address = cls(str(IPv4Address(host)), int(port or 0))
        except ValueError:
            address = cls("0.0.0.0")
        # Phones need one address to call, and the server admits only pages that came from it.
        if IPv4Address(address.host).is_unspecified or not 0 <= address.port <= 65535:
            raise BadInputError(
                tr(
                    "“{text}” is no address to listen at."
                    " Give one of this computer’s, such as 192.168.1.20:8000.",
                    text=text,
                )
            )
        return address


def home_addresses() -> list[Address]:
    """Return this computer's addresses on private networks, with the likeliest for a home's Wi-Fi first."""
    if text := os.environ.get(LISTEN_VARIABLE):
        return [Address.parsed(text)]
    hosts = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    private = [host for host in hosts if host.is_private and not (host.is_loopback or host.is_link_local)]
    # Containers take 172.x.x.x, and a virtual machine's host is x.x.x.1.
    private.sort(key=lambda host: (host.packed[0] == 172, host.packed[3] == 1, host.packed[0] != 192, host))
    return [Address(str(host)) for host in private]
