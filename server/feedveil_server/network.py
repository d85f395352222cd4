"""The addresses at which devices can reach this server."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr
from sqlalchemy.orm import Session

from feedveil_server.config import LOOPBACK, Config
from feedveil_server.storage import settings

# The likeliest to be a home's Wi-Fi first: the others are often a VPN's or a container's.
PRIVATE_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def private_ip_addresses() -> list[str]:
    """This computer's addresses on private networks. Never one that the internet can reach."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    ipv4 = [IPv4Address(ip) for ip in own if isinstance(ip, str)]
    return [str(ip) for network in PRIVATE_NETWORKS for ip in ipv4 if ip in network]


def parent_decides(config: Config) -> bool:
    """Whether the dashboard's network switch applies. `--host` and `--demo` overrule it."""
    return config.host == LOOPBACK and not config.demo


def allowed_ip_addresses(session: Session, config: Config) -> list[str]:
    """Where to listen besides `config.host`."""
    allowed = parent_decides(config) and settings.is_on(session, "network_allowed")
    return private_ip_addresses() if allowed else []


def device_urls(session: Session, config: Config) -> list[str]:
    """Where devices can reach us, best first."""
    hosts = allowed_ip_addresses(session, config)
    if config.host != LOOPBACK and not config.public_url:
        hosts = private_ip_addresses() if config.host in ("0.0.0.0", "::") else [config.host]
    urls = [f"http://{host}:{config.port}" for host in hosts]
    if config.public_url:
        urls.append(config.public_url)
    return urls or [config.local_url]
