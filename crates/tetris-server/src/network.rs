//! The listening socket, and the address at which other devices can reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use anyhow::anyhow;
use tokio::net::{TcpListener, TcpSocket};

/// Without a limit, the system would buffer megabytes for each client that never reads.
const SEND_BUFFER_BYTES: u32 = 128 * 1024;
/// The backlog is long because every client reconnects at once after a restart.
const BACKLOG: u32 = 4096;
/// This address is reserved for documentation, so it is on no local network and takes the default route.
const OUTSIDE_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);

pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!(
                "port {} is already in use; choose another, with PORT=8081 or --port 8081",
                address.port()
            )
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// This machine's IPv4 address on its local network.
pub fn lan_address() -> Option<IpAddr> {
    // A network without a router has no default route, and then any interface will do.
    default_route_address().ok().or_else(|| {
        let interfaces = if_addrs::get_if_addrs().ok()?;
        interfaces.iter().map(if_addrs::Interface::ip).find(|ip| ip.is_ipv4() && !ip.is_loopback())
    })
}

fn default_route_address() -> io::Result<IpAddr> {
    // Connecting a UDP socket sends nothing. It only makes the system choose a route.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect(OUTSIDE_ADDRESS)?;
    Ok(socket.local_addr()?.ip())
}
